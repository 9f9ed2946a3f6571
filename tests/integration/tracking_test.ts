import { assertBlocked, prompted, pythonProject } from "../support/gate.ts";

Deno.test("an edit seen only at its end is still judged against the text before it", async () => {
  using box = pythonProject({}, { git: false });
  const agent = await prompted(box);
  const content = "print(own)\nprint(old)\n";
  box.write({ "old.py": content });
  await agent.send("PostToolUse", {
    tool_name: "Write",
    tool_use_id: "unannounced",
    tool_input: { file_path: box.path("old.py"), content },
    tool_response: { type: "update", originalFile: "print(old)\n" },
  });
  assertBlocked(await agent.stop(), "old.py:1");
});
