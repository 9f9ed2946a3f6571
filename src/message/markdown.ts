// Markdown to passages: runs of prose, each with the headings and lead-ins that it stands under.

export interface Passage {
  readonly text: string;
  /** Its heading, lead-in, parent items and column header, outermost first. */
  readonly labels: readonly string[];
  /** For an item or a cell: the parent item, paragraph or heading right above its list or table. */
  readonly introduction?: string;
  /** For an item: the first of its list. */
  readonly firstItem?: string;
  /** For a cell: the names of all columns, its own column's, and all the cells of its row. */
  readonly table?: {
    readonly columns: string;
    readonly column?: string;
    readonly cells: readonly string[];
  };
  /** `quoted` is a code block or a block quote; `done` and `open` are the items of a checklist. */
  readonly form: "prose" | "quoted" | "done" | "open";
}

const MAX_LABEL_LENGTH = 300;
const MAX_NESTING = 6;
const MAX_COLUMNS = 20;

const FENCE = /^(?:[-*+] |\d{1,3}[.)] )?(`{3,20}(?!.*`)|~{3,20})/;
const HEADING = /^(?:#{1,6} (.+)|\*\*([^*]{1,40})\*\*:?|__([^_]{1,40})__:?)$/;
const ITEM = /^(?:[-*+•◦▪–]|\d{1,3}[.)])\s+|^(?=[✅✔✓☑❌✗☐⬜⏳🔲])/u;
const BOX = /^(?:\[([ xX])\]|([☐⬜⏳🔲]))\s*/u;
const TABLE_RULE = /^\|? ?:?-[-:| ]*$/;
const RULE = /^(?:-{3,}|\*{3,}|_{3,}|={3,})$/;
export const LEAD_IN = /:[*_]{0,2}$/;
/** A line that breaks off in the middle of a sentence, and the line that carries it on. */
const [BROKEN_OFF, CARRIED_ON] = [/[\p{L},]$/u, /^\p{Ll}/u];

interface MarkdownLine {
  text: string;
  readonly indent: number;
  readonly fenced: boolean;
}

export function* passagesOf(message: string): Generator<Passage> {
  const lines = linesOf(message);
  let heading: string | undefined;
  let leadIn: string | undefined;
  let introduction: string | undefined;
  let firstItem: string | undefined;
  let parents: { indent: number; text: string }[] = [];
  let header: string[] | undefined;
  let [afterBlock, afterProse] = [false, false];
  const last = lines.findLastIndex(({ text }) => text);
  const labels = (...inner: (string | undefined)[]) =>
    [heading, leadIn, ...inner].flatMap((label) => label ? [label.slice(-MAX_LABEL_LENGTH)] : []);

  for (const [index, { text, indent, fenced }] of lines.entries()) {
    if (!text.includes("|")) header = undefined;
    if (!text || (header && TABLE_RULE.test(text))) continue;
    const title = HEADING.exec(text);
    const item = ITEM.exec(text);
    const next = lines[index + 1]?.text ?? "";
    const isIndentedCode = indent >= 4 && parents.length === 0 && !item && leadIn !== undefined;
    if (fenced || isIndentedCode || text.startsWith(">")) {
      yield { text, labels: [], form: "quoted" };
      afterBlock = true;
    } else if (title || RULE.test(text)) {
      const name = title?.[1] ?? title?.[2] ?? title?.[3];
      [heading, leadIn, parents, afterBlock, afterProse] = [name, undefined, [], false, false];
      [introduction, firstItem] = [name?.slice(-MAX_LABEL_LENGTH), undefined];
      if (name) yield { text: name, labels: [], form: "prose" };
    } else if (text.includes("|") && next.includes("|") && TABLE_RULE.test(next)) {
      header = cellsOf(text);
    } else if (header || text.startsWith("|")) {
      const cells = cellsOf(text);
      const columns = header?.join(", ").slice(0, MAX_LABEL_LENGTH) ?? "";
      for (const { text, column } of rowOf(cells, header ?? [])) {
        const table = { columns, column, cells };
        yield { text, labels: labels(column), introduction, table, form: "prose" };
      }
      afterBlock = true;
    } else if (item || (indent > 0 && parents.length > 0)) {
      parents = parents.filter((parent) => parent.indent < indent).slice(-MAX_NESTING);
      const body = text.slice(item?.[0].length ?? 0);
      const box = BOX.exec(body);
      const form = !box ? "prose" : box[1]?.trim() ? "done" : "open";
      const above = parents.map(({ text }) => LEAD_IN.test(text) || text.length < 30 ? text : "");
      firstItem ??= body.slice(0, MAX_LABEL_LENGTH);
      yield {
        text: body.slice(box?.[0].length ?? 0),
        labels: labels(...above),
        introduction: above.at(-1)?.slice(-MAX_LABEL_LENGTH) || introduction,
        firstItem,
        form,
      };
      parents.push({ indent, text: body });
      afterBlock = true;
    } else {
      // A paragraph that follows a list, table or code block has left what introduced that block.
      if (afterBlock) [heading, leadIn] = [undefined, undefined];
      // The message's last line speaks for the whole of it, unless it is all that its heading has.
      if (index === last && afterProse && !lines[index - 1].text) heading = undefined;
      afterProse = true;
      [introduction, firstItem] = [text.slice(-MAX_LABEL_LENGTH), undefined];
      yield { text, labels: labels(), form: "prose" };
      [leadIn, parents, afterBlock] = [LEAD_IN.test(text) ? text : undefined, [], false];
    }
  }
}

/** Marks what is inside a fence, and joins the lines of a wrapped sentence. */
function linesOf(message: string): MarkdownLine[] {
  const lines: MarkdownLine[] = [];
  let fence: string | undefined;
  let previous = "";
  for (const raw of message.split(/\r\n?|\n/)) {
    const text = raw.trim().replaceAll("\u00a0", " ");
    const mark = FENCE.exec(text)?.[1];
    const isWrapped = previous.length >= 40 && BROKEN_OFF.test(previous.slice(-1)) &&
      CARRIED_ON.test(text);
    previous = fence || mark || text.startsWith("#") ? "" : text;
    if (mark && (!fence || mark.startsWith(fence))) fence = fence ? undefined : mark;
    else if (isWrapped) lines[lines.length - 1].text += ` ${text}`;
    else lines.push({ text, indent: raw.length - raw.trimStart().length, fenced: !!fence });
  }
  return lines;
}

function cellsOf(row: string): string[] {
  return row.replace(/^\||\|$/g, "").split(/(?<!\\)\|/, MAX_COLUMNS).map((cell) => cell.trim());
}

/** Each cell as "row: cell". A bare number or mark means nothing without its column's name. */
function rowOf(cells: string[], header: string[]): { text: string; column?: string }[] {
  const subject = cells[0].slice(0, MAX_LABEL_LENGTH);
  return cells.flatMap((cell, i) => {
    if (!cell) return [];
    const column = header[i]?.slice(0, MAX_LABEL_LENGTH);
    const value = cell.replaceAll("*", "");
    const isNumber = /^\d[\d,/]*$/.test(value);
    const said = !column || (!isNumber && value.length > 3)
      ? cell
      : (isNumber ? `${value} ${column}` : `${column}: ${value}`);
    return [{ text: i === 0 ? said : `${subject}: ${said}`, column }];
  });
}
