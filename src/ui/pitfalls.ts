// Mistakes in JSX that compile and lint clean, and show only in a browser.
import { type Element, elementsOf } from "./elements.ts";
import { constantsOf, layoutOf } from "./layout.ts";
import { blocksPartialInput } from "./range_check.ts";

export interface Pitfall {
  readonly rule: "clipped-child" | "dropdown-without-portal" | "range-check-on-change";
  readonly line: number;
  readonly advice: string;
  /** The element's own source, which tells an old pitfall from a new one. */
  readonly source: string;
}

const MAX_PITFALLS = 50;
export function pitfallsOf(source: string): Pitfall[] {
  const pitfalls: Pitfall[] = [];
  const lineOf = ({ offset }: Element) => source.slice(0, offset).split("\n").length;
  const constants = constantsOf(source);
  /** For each element, the nearest one that clips what is inside it: itself or an ancestor. */
  const clippers = new Map<Element | undefined, Element | undefined>();
  for (const element of elementsOf(source)) {
    if (pitfalls.length >= MAX_PITFALLS) break;
    const add = (rule: Pitfall["rule"], advice: string) =>
      pitfalls.push({ rule, advice, line: lineOf(element), source: element.attributes });
    const { position, clips, staysInside, isPopup } = layoutOf(element, constants);
    const clipper = clippers.get(element.parent);
    clippers.set(element, clips ? element : clipper);
    const mayBeCut = !element.inPortal && !staysInside;
    if (mayBeCut && position && clipper) {
      add(
        "clipped-child",
        `this ${position} <${element.name}> may be cut off by overflow-hidden on line ` +
          `${lineOf(clipper)}. Render it in a portal, or move it out of that element.`,
      );
    } else if (mayBeCut && isPopup) {
      add(
        "dropdown-without-portal",
        "this hand-made dropdown has no portal, so any scrolling or clipping parent cuts it " +
          "off. Use createPortal, or the project's own popover component.",
      );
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
