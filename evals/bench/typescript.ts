// The gate, against the same tools run by hand on a generated project.
import { join } from "../../src/platform/paths.ts";
import { NODE_MODULES } from "../../install/release/locations.ts";
import type { Scratch } from "../scratch.ts";
import { type Bench, type Benchmark, hookCall, SILENCE, timeRatio } from "./benchmark.ts";
import { type Call, measure } from "./measure.ts";

const FILES = 600;
const UNTYPED = `import ts from "typescript-eslint";\nexport default ts.configs.recommended;\n`;
/** It has importers, as most files do. */
export const EDITED = 100;

/** Modules form a tree: each imports its parent. */
export function moduleText(n: number, revision: number = 0): string {
  const parent = n >> 1;
  const functions = Array.from(
    { length: 6 },
    (_, k) =>
      `export function total${n}_${k}(items: readonly Item${n}[]): number {
  const named = items.filter((item) => item.name.length > ${k});
  const sum = named.reduce((all, item) => all + item.cents, ${revision});
  return ${n > 0 ? `total${parent}_${k}(named) + sum` : "sum"};
}
`,
  );
  return [
    n > 0 ? `import * as parent from "./m${parent}";\n` : "",
    `export interface Item${n} {\n  name: string;\n  cents: number;\n}\n`,
    ...functions.map((text) => text.replace("return total", "return parent.total")),
  ].filter(Boolean).join("\n");
}

export async function project(
  bench: Bench,
  files: number = FILES,
  eslintConfig: string = UNTYPED,
): Promise<Scratch> {
  const scratch = bench.scratch();
  scratch.write({
    ".gitignore": "node_modules\n",
    "package.json": `{ "type": "module", "prettier": {} }\n`,
    "tsconfig.json": JSON.stringify({
      compilerOptions: { strict: true, target: "es2022", module: "preserve", skipLibCheck: true },
      include: ["src"],
    }),
    "eslint.config.js": eslintConfig,
    ...Object.fromEntries(Array.from({ length: files }, (_, n) => [`src/m${n}.ts`, moduleText(n)])),
  });
  for (const name of ["typescript", "typescript-eslint", "eslint", "prettier"]) {
    scratch.link(`node_modules/${name}`, join(NODE_MODULES, name));
  }
  for (const name of ["tsc", "eslint", "prettier"]) {
    scratch.link(`node_modules/.bin/${name}`, join(NODE_MODULES, ".bin", name));
  }
  await scratch.commit("Start");
  return scratch;
}

export function byHand(scratch: Scratch, tool: string, ...args: string[]): Call {
  return { command: [join(scratch.project, "node_modules/.bin", tool), ...args] };
}

export const gate: Benchmark = async (bench) => {
  const scratch = await project(bench);
  const prompt = hookCall(scratch, "UserPromptSubmit", { prompt: "Go." }, SILENCE);
  const stop = hookCall(scratch, "Stop", { last_assistant_message: "Done." }, SILENCE);
  const edit = (text: string) => scratch.write({ [`src/m${EDITED}.ts`]: text });
  const measurements = await measure([
    {
      label: "tsc, then eslint",
      scratch,
      calls: () => [byHand(scratch, "tsc", "--noEmit"), byHand(scratch, "eslint", ".")],
    },
    {
      label: "turn with a one-file edit",
      scratch,
      *calls(round) {
        yield prompt;
        edit(moduleText(EDITED, round + 10));
        yield stop;
      },
    },
    { label: "turn with no change", scratch, calls: () => [prompt, stop] },
  ], 9);

  // A warm gate that had stopped looking would win too.
  await scratch.run(prompt.command, prompt.stdin);
  edit(moduleText(EDITED).replace("[]): number", "[], rate: number): number"));
  if (!(await scratch.run(stop.command, stop.stdin)).includes(`m${EDITED * 2}.ts`)) {
    throw new Error("the warm gate missed a broken caller");
  }
  const [full, oneFile, unchanged] = measurements;
  return {
    measurements,
    ratios: [timeRatio(oneFile, full, 0.5), timeRatio(unchanged, full, 0.05)],
  };
};
