import assert from "node:assert/strict";
import { isKnownToBeSlow } from "../../src/stacks/edit/pace.ts";
import { Folder } from "../../src/stacks/folder.ts";
import { eslint } from "../../src/stacks/node/eslint.ts";
import { Sandbox } from "../support/sandbox.ts";

const configs = [
  ["export default ts.configs.recommended;", false],
  ["// ts.configs.recommendedTypeChecked", false],
  ["parserOptions: { project: false }", false],
  ["settings: { 'import/resolver': { typescript: { project: './tsconfig.json' } } }", false],
  ["export default ts.configs.strictTypeChecked;", true],
  ["parserOptions: { projectService: true }", true],
  ['{"parserOptions":{"project":["./tsconfig.json"]}}', true],
  ["extends:\r\n  - plugin:@typescript-eslint/recommended-requiring-type-checking", true],
  ['export { default } from "./shared/base.js";', true],
];

Deno.test("eslint is slow only where it loads types", () => {
  using box = new Sandbox({ "shared/base.js": "({ projectService: true })" }, { git: false });
  for (const [text, isSlow] of configs) {
    box.write({ "eslint.config.js": text });
    const choice = { tool: eslint, folder: new Folder(box.project), config: "eslint.config.js" };
    assert.equal(isKnownToBeSlow(choice), isSlow, text);
  }
});
