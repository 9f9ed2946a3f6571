// The shapes that hosts insist on. One value of another shape, and they ignore the whole file.
import { isObject } from "../../platform/json.ts";

/** What is wrong with a value, or undefined. `label` is its path in the file. */
export type Shape = (value: unknown, label: string) => string | undefined;

export function shape(expected: string, test: (value: unknown) => boolean): Shape {
  return (value, label) => test(value) ? undefined : `"${label}" must be ${expected}`;
}

export const anything: Shape = () => undefined;
export const text = shape("a string", (value) => typeof value === "string");
export const flag = shape("true or false", (value) => typeof value === "boolean");
export const wholeNumber = shape(
  "a whole number",
  (value) => Number.isInteger(value) && Number(value) >= 0,
);

export function oneOf(...choices: readonly string[]): Shape {
  return shape(`one of ${choices.join(", ")}`, (value) => choices.includes(value as string));
}

export function orNull(inner: Shape): Shape {
  return (value, label) => value === null ? undefined : inner(value, label);
}

export function listOf(item: Shape): Shape {
  return (value, label) =>
    Array.isArray(value)
      ? value.map((each, i) => item(each, `${label}[${i}]`)).find(Boolean)
      : `"${label}" must be a list`;
}

/** Members that are not named are free. */
export function object(
  members: Readonly<Record<string, Shape>> = {},
  required: readonly string[] = [],
): Shape {
  return (value, label) => {
    if (!isObject(value)) return `"${label}" must be an object`;
    const missing = required.find((name) => !(name in value));
    if (missing) return `"${label}" lacks "${missing}"`;
    return Object.entries(members).filter(([name]) => name in value)
      .map(([name, member]) => member(value[name], label ? `${label}.${name}` : name))
      .find(Boolean);
  };
}

/** A hook handler, whose `type` decides the rest. */
export function byType(shapes: Readonly<Record<string, Shape>>): Shape {
  const typed = object({ type: oneOf(...Object.keys(shapes)) }, ["type"]);
  return (value, label) =>
    typed(value, label) ?? shapes[(value as { type: string }).type](value, label);
}

export function each(names: readonly string[], member: Shape): Record<string, Shape> {
  return Object.fromEntries(names.map((name) => [name, member]));
}
