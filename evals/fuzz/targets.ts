// Each parser that we wrote, with real inputs to start from. Nothing in an input is ever run.
import { type Case, OWN_SETS, readCases, stopOf } from "../commands/cases.ts";
import type { Scratch } from "../scratch.ts";
import { TextMistake } from "../../install/files/json_edit.ts";
import { addGuidance, removeGuidance } from "../../install/guidance.ts";
import { emptiesOf, register, unregister } from "../../install/hooks_file.ts";
import { accountsIn, readMessage } from "../../src/message/mod.ts";
import { LineTracer } from "../../src/session/lines.ts";
import { EventReader } from "../../src/session/test_runs/events.ts";
import { unmentionedSilencings } from "../../src/claims/silencing/find.ts";
import { parseConfig } from "../../src/config/file.ts";
import { DEFAULT_CONFIG } from "../../src/config/model.ts";
import { HOSTS } from "../../src/hosts/mod.ts";
import { patchChanges } from "../../src/hosts/patch.ts";
import { entryFor } from "../../src/journal/describe.ts";
import { withoutFileContents } from "../../src/journal/file_contents.ts";
import { redact } from "../../src/secrets/redact.ts";
import { listDirectory } from "../../src/platform/files.ts";
import { asObject, asString, type JsonObject, parseJson } from "../../src/platform/json.ts";
import { join } from "../../src/platform/paths.ts";
import { isPlainlyHarmless } from "../../src/shell/mod.ts";
import { readCommandOutput } from "../../src/stacks/custom/output.ts";
import { pitfallsOf } from "../../src/ui/pitfalls.ts";
import { ROOT } from "../../install/release/locations.ts";

export interface Parser {
  readonly examples: readonly string[];
  /** Throws on a fault. */
  read(input: string): unknown;
}

function textsIn(folder: string, extension: string): string[] {
  return listDirectory(join(ROOT, folder)).filter(({ name }) => name.endsWith(extension))
    .map(({ name }) => Deno.readTextFileSync(join(ROOT, folder, name)));
}

const rowsIn = (folder: string): JsonObject[] =>
  textsIn(folder, ".jsonl").flatMap((text) => text.split("\n")).map(parseJson).map(asObject);
const column = (rows: readonly JsonObject[], name: string): string[] =>
  rows.flatMap((row) => asString(row[name]) ?? []);

const JSX = `<div className="overflow-hidden" style={{ top: 0 }}>{open && <ul role="menu" ` +
  `className="absolute z-10" />}<input onChange={(e) => { if (+e.target.value < 5) return; }} /></div>`;
const DIFF = "diff --git a/a.ts b/a.ts\n--- a/a.ts\n+++ b/a.ts\n@@ -1 +1,2 @@\n" +
  `-it("adds", f);\n+// @ts-ignore\n+it.skip("adds", f);\n` +
  "diff --git a/tsconfig.json b/tsconfig.json\n--- a/tsconfig.json\n+++ b/tsconfig.json\n" +
  `@@ -1 +1 @@\n-"strict": true\n+"strict": false\n`;
const SETTINGS = { model: "a", hooks: { Stop: [{ matcher: "", hooks: [{ command: "mine" }] }] } };

function installAndUninstall(text: string): void {
  const isOurs = ({ command }: JsonObject) => command === "ours";
  try {
    const empties = emptiesOf(text);
    const wanted = new Map(["Stop", "PreToolUse"].map((event) => [event, { command: "ours" }]));
    const restored = unregister(register(text, wanted, isOurs, empties), isOurs, empties);
    if (restored !== undefined && restored !== text) throw new Error("it was not restored");
  } catch (error) {
    if (!(error instanceof TextMistake)) throw error;
  }
}

export async function targetsIn(scratch: Scratch): Promise<Record<string, Parser>> {
  const { project, machine } = scratch;
  const lines = await LineTracer.load(machine);
  const cases = OWN_SETS.flatMap(readCases);
  const commands = cases.map(({ command }) => command);
  const messages = column(rowsIn("evals/claims"), "message");
  const runs = rowsIn("evals/runs");
  const payloads = HOSTS.flatMap(({ name }) => textsIn(`tests/fixtures/hosts/${name}`, ".json"));

  const guard = (shell: Case["shell"]): Parser => ({
    examples: cases.filter((each) => each.shell === shell).map(({ command }) => command),
    async read(text) {
      const passes = isPlainlyHarmless(
        { kind: "command", shell, text, cwdIsCertain: true },
        DEFAULT_CONFIG,
      );
      const settings = { readGuard: !passes, strictInfra: true };
      const stop = await stopOf({ command: text, shell, ...settings }, scratch);
      if (passes && stop) throw new Error("the screen passed what the guard denies");
    },
  });
  const readRun = (text: string, output: string) =>
    new EventReader(lines).eventsOf({
      kind: "command",
      at: 0,
      shell: "posix",
      text,
      cwd: project,
      result: () => ({ ending: 0, output }),
    }).map((event) => event.kind === "run" && event.outcome);

  return {
    "posix": guard("posix"),
    "powershell": guard("powershell"),
    "redaction": { examples: commands, read: (text) => redact(withoutFileContents(text)) },
    "message": { examples: messages, read: (text) => [readMessage(text), accountsIn(text)] },
    "test-command": { examples: column(runs, "command"), read: (text) => readRun(text, "") },
    "test-output": {
      examples: column(runs, "output"),
      read: (text) => readRun("make test | tail", text),
    },
    "checker-output": {
      examples: column(runs, "output"),
      read: (stdout) => readCommandOutput({ kind: "exited", code: 1, stdout, stderr: "" }, project),
    },
    "diff": { examples: [DIFF], read: (text) => unmentionedSilencings(text, "Done.") },
    "jsx": { examples: [JSX], read: pitfallsOf },
    "patch": {
      examples: column(
        payloads.map((text) => asObject(asObject(parseJson(text)).tool_input)),
        "command",
      )
        .filter((text) => text.includes("Begin Patch")),
      read: (text) => patchChanges(text, project).map(({ rewrite }) => rewrite?.("one\ntwo\n")),
    },
    "payload": {
      examples: payloads,
      read: (text) =>
        Promise.all(HOSTS.map(async (host) => {
          const event = (await host.payloads()).parse(asObject(parseJson(text)), machine);
          return entryFor({ host: host.name, project, event, rulings: [], errors: [] });
        })),
    },
    "transcript": {
      examples: ["claude/transcripts", "codex"]
        .flatMap((folder) => textsIn(`tests/fixtures/hosts/${folder}`, ".jsonl")),
      async read(text) {
        const path = join(scratch.root, "transcript.jsonl");
        Deno.writeTextFileSync(path, text);
        const formats = await Promise.all(HOSTS.map((host) => host.transcripts()));
        return formats.flatMap((format) => [...format.open(path, project)?.steps() ?? []])
          .map((step) => "result" in step && step.result());
      },
    },
    "config": {
      examples: [
        JSON.stringify(DEFAULT_CONFIG, null, 2),
        `{"projects": {"~/a": {"mode": "audit"}}}`,
      ],
      read: (text) => parseConfig("config.jsonc", text),
    },
    "settings": {
      examples: [0, 2].map((indent) => JSON.stringify(SETTINGS, null, indent)),
      read: installAndUninstall,
    },
    "guidance": {
      examples: [addGuidance("# Notes\n"), "# Notes\r\n"],
      read: (text) => removeGuidance(addGuidance(text)),
    },
  };
}
