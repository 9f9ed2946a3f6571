// Which formatters a project has for a file.
import type { Machine } from "../platform/machine.ts";
import { join } from "../platform/paths.ts";
import { chosenFor } from "./detect.ts";
import type { Folder } from "./folder.ts";
import type { Choice, Formatter } from "./tool.ts";

const nearness = ({ config, folder }: Choice<Formatter>): number => config ? folder.path.length : 0;

export const isSetUp = (choice: Choice<Formatter>): boolean =>
  choice.tool.isSetUp?.(choice) ?? choice.config !== undefined;

/** The likeliest first. Of several, only the project's files can tell which it formats with. */
export function chooseFormatters(
  start: Folder,
  name: string,
  machine: Machine,
): Choice<Formatter>[] {
  const choices = chosenFor(start, name, ({ formatters }) => formatters, machine)
    .filter((choice) => !choice.tool.skips?.(choice, join(start.path, name)))
    .sort((a, b) => nearness(b) - nearness(a) || Number(isSetUp(b)) - Number(isSetUp(a)));
  return choices.filter((each) => !isSetUp(choices[0]) || nearness(each) === nearness(choices[0]));
}
