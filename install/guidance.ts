// The marked block in the agent's instructions, for what hooks cannot enforce.
import { lineEndOf } from "./files/encoding.ts";
import { splice } from "./files/json_edit.ts";

const BLOCK = `<!-- clawback:v2:begin -->
## Working habits (managed by \`clawback install\`)

- Work in phases. Finish and check one before you start the next.
- Change about five files a step, and split larger work.
- Late in a long conversation, re-read a file before you edit it.
- When the user corrects you, log the lesson in the project's \`gotchas.md\`.
- Report only what was done. Say what you did not run, and what still fails.
<!-- clawback:v2:end -->`;

/** Version 1 is the Node version's. A marker that is quoted in a sentence is not one. */
const MARKER = /^<!-- clawback:v([12]):(begin|end) -->(?=[ \t]*$)/gm;

interface Block {
  readonly version: number;
  readonly start: number;
  readonly end: number;
}

/** A marker without its partner claims no text. */
export function blocksOf(text: string = ""): Block[] {
  const markers = [...text.matchAll(MARKER)];
  return markers.flatMap((close, i) => {
    const open = markers[i - 1];
    if (close[2] !== "end" || open?.[2] !== "begin" || open[1] !== close[1]) return [];
    return [{ version: Number(open[1]), start: open.index, end: close.index + close[0].length }];
  });
}

/** The block ends in a line end only if the text did, which lets `removeGuidance` be exact. */
export function addGuidance(text: string): string {
  const [first, ...others] = blocksOf(text);
  const eol = lineEndOf(text.slice(first?.start));
  const block = BLOCK.replaceAll("\n", eol);
  if (first) return splice(others.reduceRight(removeBlock, text), first.start, first.end, block);
  if (text === "") return block + eol;
  return text.endsWith("\n") ? text + eol + block + eol : text + eol + eol + block;
}

export function removeGuidance(text: string, fromVersion: 1 | 2 = 2): string {
  return blocksOf(text).filter(({ version }) => version >= fromVersion)
    .reduceRight(removeBlock, text);
}

function removeBlock(text: string, { start, end }: Block): string {
  const eol = lineEndOf(text.slice(start));
  const [before, after] = [text.slice(0, start), text.slice(end)];
  const trimmed = (part: string) => part.endsWith(eol) ? part.slice(0, -eol.length) : part;
  const afterBlankLine = trimmed(before).endsWith("\n");
  if (after === "") return afterBlankLine ? trimmed(trimmed(before)) : before;
  return (afterBlankLine ? trimmed(before) : before) + after.replace(/^[ \t]*\r?\n/, "");
}
