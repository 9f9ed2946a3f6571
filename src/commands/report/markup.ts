import { printable } from "../../platform/text.ts";

export interface Markup {
  readonly source: string;
}

type Part = Markup | string | number | false | undefined | readonly Part[];

/** Whatever is put into the template stays text, unless it came from this function too. */
export function markup(template: TemplateStringsArray, ...parts: Part[]): Markup {
  return { source: String.raw({ raw: template }, ...parts.map(sourceOf)) };
}

function sourceOf(part: Part): string {
  if (part === false || part === undefined) return "";
  if (typeof part === "object") return "source" in part ? part.source : part.map(sourceOf).join("");
  return printable(`${part}`).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
