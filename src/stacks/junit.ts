// The JUnit reports that Bun and Deno write.
import type { TestResult } from "./test_runner.ts";

const ENTITIES: Readonly<Record<string, string>> = {
  lt: "<",
  gt: ">",
  amp: "&",
  quot: '"',
  apos: "'",
};
const CASE = /<testcase((?:\s+[\w-]+="[^"]*")*)\s*(?:\/>|>([^]*?)<\/testcase>)/g;

const unescaped = (text: string): string =>
  text.replace(
    /&(#x?)?(\w+);/g,
    (all, mark, name) =>
      mark ? String.fromCodePoint(parseInt(name, mark === "#" ? 10 : 16)) : ENTITIES[name] ?? all,
  );

export function readJunit(
  report: string,
  identify: (attribute: (name: string) => string) => Pick<TestResult, "file" | "name">,
): TestResult[] {
  return [...report.matchAll(CASE)].flatMap(([, attributes, body = ""]) => {
    if (body.includes("<skipped")) return [];
    const valueIn = (text: string) => (name: string) =>
      unescaped(new RegExp(`\\s${name}="([^"]*)"`).exec(text)?.[1] ?? "");
    const said = unescaped(body.replace(/<[^>]*>/g, "").trim()) || valueIn(body)("message") ||
      valueIn(body)("type");
    const failure = /<(failure|error)\b/.test(body) ? said : undefined;
    return [{ ...identify(valueIn(attributes)), failure }];
  });
}
