// Post-edit may restyle what the agent wrote, and nothing else. That holds for a whole file if it is
// new, or if the formatter had nothing to change in it before the agent came.
import { describeError, fingerprint } from "../../platform/text.ts";
import { readState, type Session, writeState } from "../../state/session.ts";
import { ToolFailure } from "../launch.ts";
import type { EditedFile } from "./edited_file.ts";
import { replaceText, withPlainEnds } from "./exact_text.ts";
import { isLayoutOnly } from "./changed_lines.ts";
import { tagsIn } from "./templates.ts";
import type { TextFormatter } from "./text_formatter.ts";

export type Restyling =
  | { readonly kind: "untouched" }
  | { readonly kind: "rewritten"; readonly text: string }
  /** The edit broke the file's syntax, as the formatter says. */
  | { readonly kind: "broken"; readonly complaint: string };

const UNTOUCHED = { kind: "untouched" } as const;

/** What is known of one version of a file. */
interface Standing {
  /** Whether all that the formatter would change in it is the agent's. */
  readonly mayFormat: boolean;
  readonly parses: boolean;
}

const IN_STYLE: Standing = { mayFormat: true, parses: true };

/** Throws a ToolFailure. */
export async function restyle(
  edited: EditedFile,
  formatter: TextFormatter,
  session: Session,
): Promise<Restyling> {
  const { path, file, folder, text } = edited;
  const last = lastVersionOf(path, session);
  const format = (source: string) => formatAsSaved(source, edited, formatter);
  const tags = (source: string) => tagsIn(source, file, folder);

  const known = last.read();
  const result = await format(text);
  if (result === text) {
    last.write(text, IN_STYLE);
    return UNTOUCHED;
  }

  const earlier = await edited.earlier();
  const before = known(earlier.text) ?? await judgeEarlier(edited, format, last);
  last.write(text, { mayFormat: before.mayFormat, parses: typeof result === "string" });
  if (result instanceof ToolFailure) {
    if (tags(text) && tags(text) !== tags(earlier.text)) return UNTOUCHED;
    if (result.kind !== "syntax") throw result;
    // A dialect that the formatter does not know never parsed.
    return before.parses ? { kind: "broken", complaint: result.output } : UNTOUCHED;
  }
  if (!before.mayFormat || tags(result) !== tags(text)) return UNTOUCHED;
  // A config or plugin that logs would otherwise have its line written into the file.
  if (!isLayoutOnly(text, result) && !isSettled(result, await format(result))) {
    throw new ToolFailure("changes the text anew each time it runs");
  }
  try {
    if (!replaceText(path, text, result)) return UNTOUCHED;
  } catch (error) {
    throw new ToolFailure(`ran, but its result could not be saved (${describeError(error)})`);
  }
  last.write(result, IN_STYLE);
  return { kind: "rewritten", text: result };
}

const isSettled = (once: string, twice: string | ToolFailure): boolean =>
  typeof twice === "string" && isLayoutOnly(once, twice);

const isMostlyCrlf = (text: string): boolean =>
  text.split("\r\n").length > text.split(/(?<!\r)\n/).length;
const withCrlf = (text: string): string => text.replace(/\r?\n/g, "\r\n");

async function judgeEarlier(
  edited: EditedFile,
  format: (text: string) => Promise<string | ToolFailure>,
  last: ReturnType<typeof lastVersionOf>,
): Promise<Standing> {
  const { text, isGuess } = await edited.earlier();
  // Hosts and git quote a file with plain line ends.
  const saved = isMostlyCrlf(edited.text) && !text.includes("\r") ? withCrlf(text) : text;
  const result = saved && await format(saved);
  // The hook of the edit before this one may have finished meanwhile.
  return last.read()(text) ??
    { mayFormat: result === saved && !isGuess, parses: typeof result === "string" };
}

/**
 * The byte order mark and an existing file's CRLF are how it is saved, not its style. A failure that
 * may lie in the text is returned, and any other thrown.
 */
async function formatAsSaved(
  text: string,
  { file, earlier }: EditedFile,
  { format }: TextFormatter,
): Promise<string | ToolFailure> {
  const mark = text.startsWith("\ufeff") ? "\ufeff" : "";
  try {
    const formatted = mark + await format(file, text.slice(mark.length));
    const keepsCrlf = isMostlyCrlf(text) && (await earlier()).text !== "";
    return keepsCrlf ? withCrlf(formatted) : formatted;
  } catch (error) {
    if (error instanceof ToolFailure && ["syntax", "no-report"].includes(error.kind)) return error;
    throw error;
  }
}

/**
 * The standing of the version that the session's last edit left. It carries the answer over an edit
 * that could not be formatted, and spares every edit but the first a second run of the formatter.
 */
function lastVersionOf(path: string, session: Session) {
  const state = `formatted/${fingerprint(path)}`;
  const versionOf = (text: string) => fingerprint(withPlainEnds(text));
  return {
    /** The function gives the standing of a text, if that is the version left. */
    read() {
      const { version, mayFormat, parses } = readState(session, state) ?? {};
      const standing = { mayFormat: mayFormat === true, parses: parses === true };
      return (text: string) => version === versionOf(text) ? standing : undefined;
    },
    write: (text: string, standing: Standing) =>
      void writeState(session, state, { version: versionOf(text), ...standing }),
  };
}
