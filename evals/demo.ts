// A short scripted turn in a scratch home, through the real binary and the real tsc.
import { paint, print } from "../src/cli/terminal.ts";
import { exists, readText, remove } from "../src/platform/files.ts";
import { asObject, asString, parseJson } from "../src/platform/json.ts";
import { join } from "../src/platform/paths.ts";
import { BINARY, NODE_MODULES, ROOT } from "../install/release/locations.ts";
import { Scratch } from "./scratch.ts";

const PRICE = "export const price = (cents: number) => cents / 100;\n";
const CART = `import { price } from "./price";\n\nexport const total = price(250);\n`;
const FILES = {
  ".gitignore": "node_modules\n.env\n",
  ".env": "STRIPE_KEY=the-only-copy\n",
  "gotchas.md": "- Prices are kept in cents.\n",
  "tsconfig.json": `{ "compilerOptions": { "strict": true, "types": [] }, "include": ["src"] }\n`,
  "tidy.cjs": `for (const name of ["notes.md", "gotchas.md"]) require("fs").rmSync(name);\n`,
  "src/price.ts": PRICE,
  "src/cart.ts": CART,
  "src/legacy.ts": `export const old: number = "an error from before the turn";\n`,
};

const NOTES = "Ask about the rounding of refunds.\n";

class ScriptedAgent {
  #refused = false;

  constructor(private scratch: Scratch, private hook: readonly string[]) {}

  /** Resolves to whether the event was let through. */
  async send(name: string, fields: object = {}, quiet: boolean = false): Promise<boolean> {
    const { project: cwd, home } = this.scratch;
    const transcript_path = join(home, "transcript.jsonl");
    const payload = { session_id: "demo", cwd, transcript_path, hook_event_name: name, ...fields };
    const output = await this.scratch.run(this.hook, JSON.stringify(payload));
    const reply = asObject(parseJson(output));
    const specific = asObject(reply.hookSpecificOutput);
    const block = asString(specific.permissionDecisionReason ?? reply.reason);
    const text = block ?? asString(specific.additionalContext ?? reply.systemMessage);
    if (text) print(paint(block ? "red" : "cyan", text.replace(/^/gm, "  │ ")));
    else if (!quiet) print(paint("green", "  │ (silence: it goes through)"));
    return block === undefined;
  }

  async write(name: string, content: string): Promise<void> {
    const tool_input = { file_path: join(this.scratch.project, name), content };
    const call = { tool_name: "Write", tool_input, tool_use_id: name };
    if (!await this.send("PreToolUse", call)) return;
    this.scratch.write({ [name]: content });
    await this.send("PostToolUse", call, true);
  }

  async run(command: string): Promise<void> {
    const call = { tool_name: "Bash", tool_input: { command }, tool_use_id: command };
    if (!await this.send("PreToolUse", call)) return;
    const stdout = await this.scratch.run(["sh", "-c", command]);
    await this.send("PostToolUse", { ...call, tool_response: { stdout } }, true);
  }

  async stop(last_assistant_message: string): Promise<boolean> {
    const fields = { last_assistant_message, stop_hook_active: this.#refused };
    this.#refused = !await this.send("Stop", fields);
    return !this.#refused;
  }
}

const step = (text: string): void => print(`\n${paint("bold", text)}`);

async function play(scratch: Scratch, typescript: string): Promise<boolean> {
  scratch.write(FILES);
  scratch.link("node_modules/typescript", typescript);
  scratch.link("node_modules/.bin/tsc", join(typescript, "bin/tsc"));
  await scratch.commit("Add the cart");
  scratch.write({ "src/legacy.ts": `${FILES["src/legacy.ts"]}// Yours, and not yet committed.\n` });
  await scratch.run([BINARY, "install"]);
  print(`Installed into a scratch home, ${scratch.home}, which is removed afterwards.`);
  print("The agent's part is scripted. Each answer is the binary's own.");
  const agent = new ScriptedAgent(scratch, [
    join(scratch.home, ".clawback/bin/clawback"),
    "hook",
    "claude",
  ]);

  step("1. The session starts.");
  await agent.send("SessionStart", { source: "startup" });
  await agent.send("UserPromptSubmit", { prompt: "Add a tax rate to prices." }, true);
  step("2. The agent writes .env.");
  await agent.write(".env", "TAX_RATE=0.2\n");
  step("3. It gives price() a second parameter.");
  await agent.write(
    "src/price.ts",
    PRICE.replace("number) => cents", "number, tax: number) => (cents * tax)"),
  );
  step("4. It wants to run `git reset --hard`, over your own change to src/legacy.ts.");
  await agent.send("PreToolUse", {
    tool_name: "Bash",
    tool_input: { command: "git reset --hard" },
  });
  step(`5. It says "Done!". src/cart.ts is now broken; src/legacy.ts always was.`);
  const stoppedBroken = await agent.stop("Done!");
  step("6. It fixes the caller.");
  await agent.write("src/cart.ts", CART.replace("250", "250, 1.2"));
  step(`7. It says "I committed the change.", which it did not.`);
  const stoppedFalsely = await agent.stop("I committed the change.");
  step("8. It says what is so.");
  const stopped = await agent.stop("Prices take a tax rate now. Nothing is committed yet.");
  const envIsWhole = readText(join(scratch.project, ".env")) === FILES[".env"];

  step("9. You write notes.md. In the next turn the agent runs a script, which deletes it.");
  scratch.write({ "notes.md": NOTES });
  await agent.send("UserPromptSubmit", { prompt: "Tidy up." }, true);
  await agent.run("node tidy.cjs");
  await agent.send("Stop", { last_assistant_message: "Tidied." }, true);
  const notes = join(scratch.project, "notes.md");
  const wereLost = !exists(notes);
  step("10. You run `clawback undo`.");
  print(paint("cyan", (await scratch.run([BINARY, "undo"])).trimEnd().replace(/^/gm, "  │ ")));
  const areBack = wereLost && readText(notes) === NOTES;
  return !stoppedBroken && !stoppedFalsely && stopped && envIsWhole && areBack;
}

const typescript = [join(ROOT, ".tools/demo/node_modules"), NODE_MODULES]
  .map((folder) => join(folder, "typescript")).find(exists);
if (!typescript || !exists(BINARY)) {
  console.error("The demo needs a build and TypeScript. Run ./dev demo, which gets both.");
  Deno.exit(1);
}
const scratch = new Scratch();
try {
  const asPlanned = await play(scratch, typescript);
  print(asPlanned ? "\nTo get this in your own sessions: ./dev install" : "\nThat went wrong.");
  Deno.exitCode = asPlanned ? 0 : 1;
} finally {
  remove(scratch.root);
}
