import assert from "node:assert/strict";

/** Waits for something that another process does. The limit only keeps a failure from hanging. */
export async function eventually(condition, limitMs = 60_000) {
  for (const deadline = Date.now() + limitMs; !await condition();) {
    assert.ok(Date.now() < deadline, `never came true: ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}
