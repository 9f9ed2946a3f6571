import type { Rule } from "../line.ts";
import { DEVICE } from "../hazards/machine.ts";
import { showWord } from "../run.ts";

export const rule: Rule = (run, changes) => {
  const written = changes.find(({ kind, path }) =>
    (kind === "write" || kind === "delete") && DEVICE.test(path)
  );
  const target = written?.path ??
    // A device is told by the start of its name, so the rest need not be known.
    run.effects.find(({ kind, word }) => kind === "write" && DEVICE.test(word))?.word;
  return target === undefined ? [] : [{
    rule: "disk-write",
    harm: `This would write straight to ${showWord(target)}, and destroy what is stored there.`,
    instead: "Work on an image file instead.",
  }];
};
