// Whether the turn changed a test itself. Such a test may be meant to fail for now.
import { diffLines } from "diff";
import { readText } from "../platform/files.ts";
import { basename, join } from "../platform/paths.ts";
import type { Work } from "../snapshots/mod.ts";
import { ECOSYSTEMS } from "../stacks/conventions.ts";
import { isSourceFile } from "../stacks/languages.ts";
import type { Suite, TestResult } from "../stacks/mod.ts";

const MAX_COMPARED_LINES = 2000;
const EXPECTATION = /\.(snap|ambr|golden)$|(^|\/)_*(tests?|testdata|fixtures|snapshots)_*\//;
const IMPORT = /^\s*($|(import|from|use)\b|.*\brequire\()/;
const TITLE = /^[^(]*\((["'`])(?<quoted>[^%$\\]+?)\1|\b(?:def|func) (?!TestMain)(?<named>\w+)/;

const declaresTest = (line: string): boolean =>
  ECOSYSTEMS.some(({ declaration }) => declaration?.exec(line.trim())?.index === 0);
const declaresTests = (line = ""): boolean =>
  /^\s*(describe|suite)\b|^class Test/.test(line) || declaresTest(line);

/** True when every test of `before` stands in `now` as it was, with all that it relies on. */
export function onlyAddsTests(before: string, now: string): boolean {
  const parts = diffLines(`${before}\n`, `${now}\n`, {
    ignoreWhitespace: true,
    maxEditLength: MAX_COMPARED_LINES,
  });
  return parts?.every(({ added, removed, value }) => {
    const lines = value.split("\n");
    const first = lines.find((line) => /\w/.test(line) && !/^\s*(\/\/|#\s|@)/.test(line));
    return !(added || removed) || lines.every((line) => IMPORT.test(line)) ||
      added && declaresTests(first);
  }) ?? false;
}

/** A file less the tests that are surely not the one of this name. Undefined unless that is found. */
function withoutOtherTests(text: string, name: string): string | undefined {
  let isFound = false;
  // A test is its first line, those that are indented further, and the one that closes it.
  let inOther: RegExp | undefined;
  const kept = text.split(/\r?\n/).filter((line) => {
    if (inOther?.test(line)) return false;
    const { quoted, named } = declaresTest(line) && TITLE.exec(line)?.groups || {};
    const title = quoted ?? named;
    const isOther = title && !name.includes(title);
    isFound ||= Boolean(title) && !isOther;
    inOther = isOther ? new RegExp(`^(${/^\s*/.exec(line)![0]}[\\s})]|\\s*$)`) : undefined;
    return !isOther;
  });
  return isFound ? kept.join("\n") : undefined;
}

/** Whether the change of a file may concern the test of this name. */
export function rewritesTest(before: string, now: string, name: string): boolean {
  const [was, is] = [before, now].map((text) => withoutOtherTests(text, name));
  return !onlyAddsTests(before, now) && !(was && is && onlyAddsTests(was, is));
}

export async function editedTests(
  work: Work,
  { runner, folder, testFiles }: Suite,
): Promise<(test: TestResult) => boolean> {
  const fromRoot = (file: string) => join(folder.relativePath, file);
  const holdsTests = new Set(testFiles.map(fromRoot));
  const paths = work.files.map(({ path }) => path);
  const expectations = paths.filter((path) => EXPECTATION.test(path) && !isSourceFile(path));
  const earlier = await work.earlierTexts(paths.filter((path) => holdsTests.has(path)));
  const changes = [...earlier].flatMap(([path, text]) => {
    const isInline = runner.inlineTests && !/(^|\/)tests(\/|\.)/.test(path);
    const [before, now] = [text, readText(`${work.root}/${path}`) ?? ""]
      .map((each) => isInline ? runner.inlineTests!(each) : each);
    return before === now ? [] : [{ path, before, now }];
  });
  return ({ file, name, failure = "" }) => {
    const own = fromRoot(file);
    const stemOf = (path: string) => basename(path).split(".")[0];
    const hasNewExpectation = expectations.some((path) =>
      stemOf(path) !== "" && (stemOf(path) === stemOf(file) || name.includes(stemOf(path)) ||
        failure.includes(basename(path)))
    );
    const word = name.split("::").at(-1)!.replace(/ \(example\)$/, "");
    return hasNewExpectation || changes.some(({ path, before, now }) =>
      name === ""
        // One new test that does not compile keeps all others in its file or package from loading.
        ? path === own || failure.includes(basename(path))
        : (path === own || runner.inlineTests && now.includes(word)) &&
          rewritesTest(before, now, name)
    );
  };
}
