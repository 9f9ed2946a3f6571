// Alternatives in regular expressions that are too long for one line.

/** One of the choices. Each argument may itself list several, with `|`. */
export const any = (...choices: string[]): string => `(?:${choices.join("|")})`;

/** As `any`, for regular expressions without flags. */
export const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"));

/** The source of a pattern that matches just this text. */
export const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
