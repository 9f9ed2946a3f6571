// How an element is placed, as far as its Tailwind classes and inline style tell.
import { attributeOf, type Element } from "./elements.ts";

/** The file's string constants, by name. Class lists are often kept in one. */
export type Constants = ReadonlyMap<string, string>;

export interface Layout {
  readonly position: "absolute" | "fixed" | undefined;
  readonly clips: boolean;
  /** It lies within its parent, or is an ornament that is meant to be cut. */
  readonly staysInside: boolean;
  /** A menu or the like, which opens over what is around it. */
  readonly isPopup: boolean;
}

const POPUP_WORD = /dropdown|menu|popover|tooltip|listbox|suggestion|options|autocomplete/i;
/** `isOpen`, but not `openIssues > 0`. */
const OPENED = /(open|opened|expanded)\b/i;
const POPUP_CLASS = /(dropdown|popover)([_-]*(menu|list|content|panel))?(?![\w-])/i;

export function constantsOf(source: string): Constants {
  const declarations = source.matchAll(/\bconst (\w+) =\s*["'`]([^"'`]{0,999})/g);
  return new Map([...declarations].map(([, name, text]) => [name, text]));
}

/** Without variants such as `md:`, and without the classes of pseudo-elements and children. */
function classesOf(element: Element, constants: Constants): string[] {
  const source = attributeOf(element, "className") ?? attributeOf(element, "class") ?? "";
  const isCode = /\bclass(Name)? ?= ?\{/.test(element.attributes);
  const wordsOf = (text: string) => text.split(/[\s"'`,(){}$]+/);
  return wordsOf(source.replace(/[=!]==? ?["'][\w-]{0,30}["']/g, ""))
    .flatMap((word) => isCode && constants.has(word) ? wordsOf(constants.get(word)!) : word)
    .filter((name) => !/(before|after|\*):|\[&/.test(name))
    .map((name) => name.slice(name.lastIndexOf(":") + 1).replace(/^!|!$/g, ""));
}

export function layoutOf(element: Element, constants: Constants): Layout {
  const classes = classesOf(element, constants);
  const style = attributeOf(element, "style") ?? attributeOf(element, "sx") ?? "";
  const has = (name: RegExp, declaration?: RegExp): boolean =>
    classes.some((each) => name.test(each)) || !!declaration?.test(style);
  const position = (["absolute", "fixed"] as const).find((name) =>
    classes.includes(name) || new RegExp(`position: *["']${name}`).test(style)
  );

  const hangsOutside = has(/^(top|bottom|left|right)-full$/, /(top|bottom|left|right): *["']100%/);
  const fills = has(/^inset-(\d|y-0)/, /inset: *["']?0/) ||
    (has(/^(h|size)-full$/, /\bheight: *["']100%/) && has(/^top-0$/, /\btop: *0/));
  const isCaption = has(/^bottom-0$/) && has(/^(inset-x-0|w-full|left-0)$/);
  const isCentred = has(/^top-1\/2$/) && has(/^-translate-y-1\/2$/) && !has(/^-(left|right)-/);
  const isOrnament = /\baria-hidden\b/.test(element.attributes) ||
    has(/^(pointer-events-none|sr-only)$/);
  // A fixed element is placed in the window, and not in its parent.
  const staysInside = !hangsOutside &&
    (isOrnament || (position !== "fixed" && (fills || isCaption || isCentred)));

  const labels = ["role", "className", "id"].map((name) => attributeOf(element, name)).join(" ");
  const condition = element.condition ?? "";
  const hangsBelow = hangsOutside || /\bul$/.test(element.name) || has(/^(mt|z)-\d/);
  const isToggled = /show|visible/i.test(condition) ||
    (has(/^(hidden|invisible)$/) && /open|expanded|group-(hover|focus)/i.test(labels));
  const isBar = position === "fixed" && has(/^(w-full|inset-x-0)$/);
  const looksLikeOne = position === undefined
    // Its style sheet is out of sight, so it takes both a plain name and a switch.
    ? OPENED.test(condition) &&
      classes.some((name) => POPUP_CLASS.test(name) && !/^(bg|text)-/.test(name))
    : (POPUP_WORD.test(`${labels} ${condition}`) && !fills && !isBar) ||
      (position === "absolute" && (OPENED.test(condition) || (isToggled && hangsBelow)));
  // A component may bring its own portal.
  const isPopup = looksLikeOne && /^[a-z]/.test(element.name) &&
    !/^(button|svg|img|input)$/.test(element.name) && !/error|invalid|loading/i.test(condition);

  const clips = has(/^overflow(-[xy])?-(hidden|clip)$/, /overflow[XY]?: *["'](hidden|clip)/);
  return { position, clips, staysInside, isPopup };
}
