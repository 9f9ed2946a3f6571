// Bundles, compiles to dist/clawback, and proves that the result runs.
// `--release` forbids the fall back to the offline runtime.
import { remove } from "../../src/platform/files.ts";
import { VERSION } from "../../src/platform/self.ts";
import { describeError } from "../../src/platform/text.ts";
import { inScratchFolder } from "../files/scratch.ts";
import { bundle } from "./bundle.ts";
import { compile, mustRun } from "./compile.ts";
import { BINARY, BUNDLE } from "./locations.ts";
import { editOf } from "./smoke.ts";

/** A compile can report success and yield a bare REPL, so the output has to show what it is. */
async function prove(binary: string): Promise<string> {
  const version = await mustRun(binary, ["version"], { stdin: "" });
  if (!version.startsWith(`clawback ${VERSION} `)) throw new Error(`unexpected output: ${version}`);
  const reply = await inScratchFolder((home) => {
    const env = { HOME: home, USERPROFILE: home };
    return mustRun(binary, ["hook", "claude"], {
      stdin: editOf(home, ".env"),
      clearEnv: true,
      env,
    });
  });
  if (!reply.includes(`"deny"`)) throw new Error(`it did not deny an edit of .env: ${reply}`);
  return version;
}

if (import.meta.main) {
  try {
    remove(BINARY);
    await bundle();
    await compile(BUNDLE, BINARY, Deno.args.includes("--release"));
    console.log(`Built dist/${BINARY.split("/").pop()}: ${await prove(BINARY)}`);
  } catch (error) {
    remove(BINARY);
    console.error(`The build failed: ${describeError(error)}`);
    Deno.exit(1);
  }
}
