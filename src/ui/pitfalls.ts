// Mistakes in JSX that compile and lint clean, and show only in a browser.
import { attributeOf, type Element, elementsOf, findCloser } from "./elements.ts";

export interface Pitfall {
  readonly rule: "clipped-child" | "dropdown-without-portal" | "range-check-on-change";
  readonly line: number;
  readonly advice: string;
  /** The element's own source, which tells an old pitfall from a new one. */
  readonly source: string;
}

const MAX_PITFALLS = 50;
const POPUP_WORD = /dropdown|menu|popover|tooltip|listbox|suggestion|options|autocomplete/i;
const BOUND = String.raw`(?:-?\d[\d_.]{0,20}|[\w.]{0,30}(?:min|max)\w{0,30})`;
const COMPARISON = new RegExp(
  String
    .raw`(?<!length ?)(?<![=<>])[<>]=? ?(${BOUND})|(?<![\w.])(${BOUND}) ?[<>]=?(?! ?[\w.]{0,60}length)`,
  "gi",
);

function classesOf(element: Element): string[] {
  const source = attributeOf(element, "className") ?? attributeOf(element, "class") ?? "";
  return source.split(/[\s"'`,(){}]+/).map((name) => name.slice(name.lastIndexOf(":") + 1));
}

function hasStyle(element: Element, classes: RegExp, style: RegExp): boolean {
  return classesOf(element).some((name) => classes.test(name)) ||
    style.test(attributeOf(element, "style") ?? "");
}

const floats = (element: Element): boolean =>
  hasStyle(element, /^(absolute|fixed)$/, /position: *["'](absolute|fixed)/);
const clips = (element: Element): boolean =>
  hasStyle(element, /^overflow(-[xy])?-(hidden|clip)$/, /overflow[XY]?: *["'](hidden|clip)/);
/** An overlay that fills its parent, or an ornament, is meant to be clipped. */
const staysInside = (element: Element): boolean =>
  /\baria-hidden\b/.test(element.attributes) ||
  hasStyle(element, /^(inset-(\d|y-0)|pointer-events-none|sr-only)/, /inset: *["']?0/);

function clippingAncestor({ parent }: Element): Element | undefined {
  let ancestor = parent;
  while (ancestor && !clips(ancestor)) ancestor = ancestor.parent;
  return ancestor;
}

function isPopup(element: Element): boolean {
  if (!/^[a-z]/.test(element.name)) return false; // a component may bring its own portal
  const labels = ["role", "className", "id"].map((name) => attributeOf(element, name) ?? "");
  const hangsBelow = element.name === "ul" ||
    /\b(top-full|mt-\d|z-\d)|top: *["']100%/.test(element.attributes);
  const condition = element.condition ?? "";
  return POPUP_WORD.test(`${labels} ${condition}`) ||
    (/open|expanded|show|visible/i.test(condition) && hangsBelow &&
      !classesOf(element).includes("fixed"));
}

/** The handler's source: written in place, or declared under its name in the same file. */
function handlerOf(element: Element, source: string): string {
  const value = attributeOf(element, "onChange")?.trim() ?? "";
  const name = /^(?:this\.)?(\w+)$/.exec(value)?.[1] ?? /=> *(\w+)\([^]*\)$/.exec(value)?.[1];
  const declared = name && new RegExp(`\\b(?:function|const|let) ${name}\\b`).exec(source);
  if (!declared) return value;
  const lead = /^[^]{0,300}?(?:=>|\)(?:: *\w+)?) *\{/.exec(
    source.slice(declared.index, declared.index + 400),
  );
  const start = declared.index + (lead?.[0].length ?? 0);
  return lead ? `${value}\n${source.slice(start, findCloser(source, start, "}") + 1)}` : value;
}

function blocksPartialInput(element: Element, source: string): boolean {
  if (/^(range|checkbox|radio|file|color)$/.test(attributeOf(element, "type") ?? "")) return false;
  if (/select|slider|checkbox|switch|radio/i.test(element.name)) return false;
  const handler = handlerOf(element, source);
  if (!/\b(value|valueAsNumber|Number|parseInt|parseFloat)\b/.test(handler)) return false;
  if (/\bclamp\w*\(|Math\.(max|min)\(/.test(handler)) return true;
  // A check that only shows an error lets the typing go on.
  const guards = /\bif *\(|&& *(set|on)[A-Z]/.test(handler) &&
    (/\breturn\b/.test(handler) || !/error|invalid|warn/i.test(handler));
  return guards &&
    [...handler.matchAll(COMPARISON)].some(([, left, right]) => Number(left ?? right) !== 0);
}

export function pitfallsOf(source: string): Pitfall[] {
  const pitfalls: Pitfall[] = [];
  const lineOf = ({ offset }: Element) => source.slice(0, offset).split("\n").length;
  for (const element of elementsOf(source)) {
    if (pitfalls.length >= MAX_PITFALLS) break;
    const add = (rule: Pitfall["rule"], advice: string) =>
      pitfalls.push({ rule, advice, line: lineOf(element), source: element.attributes });
    if (floats(element) && !element.inPortal && !staysInside(element)) {
      const clipper = clippingAncestor(element);
      if (clipper) {
        add(
          "clipped-child",
          `this positioned <${element.name}> may be cut off by overflow-hidden on line ` +
            `${lineOf(clipper)}. Render it in a portal, or move it out of that element.`,
        );
      } else if (isPopup(element)) {
        add(
          "dropdown-without-portal",
          "this hand-made dropdown has no portal, so any scrolling or clipping parent cuts it " +
            "off. Use createPortal, or the project's own popover component.",
        );
      }
    }
    if (element.attributes.includes("onChange") && blocksPartialInput(element, source)) {
      add(
        "range-check-on-change",
        "a range check in onChange rejects partial input, such as 1 on the way to 15. " +
          "Accept the text as typed, and check it in onBlur or on submit.",
      );
    }
  }
  return pitfalls;
}
