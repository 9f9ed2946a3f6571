import {
  assertBlocked,
  assertSilent,
  GREET,
  GREET_TWO,
  prompted,
  typescriptProject,
} from "../support/gate.ts";

for (const host of ["claude", "codex"]) {
  Deno.test(`on ${host} a broken caller blocks the stop until it is fixed, and old errors do not`, async () => {
    using box = typescriptProject();
    const agent = await prompted(box, { host });
    await agent.write("src/greet.ts", GREET_TWO);
    assertBlocked(await agent.stop(), "src/main.ts:2");
    await agent.write("src/greet.ts", GREET.replace("name: string", "name: string, times = 1"));
    assertSilent(await agent.stop());
  });
}
