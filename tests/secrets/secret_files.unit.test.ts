import assert from "node:assert/strict";
import { CREDENTIAL_STORES } from "../../src/secrets/credential_stores.ts";
import { isSecretFile } from "../../src/secrets/secret_files.ts";
import { copyInsteadOfLink } from "../../src/stacks/stand_in.ts";
import { Sandbox } from "../support/sandbox.ts";

const secretAmong = (names, isIgnored) =>
  names.filter((name) => isSecretFile(`/home/me/${name}`, isIgnored));

Deno.test("keys, logins and data with a telling name are secret, ignored or not", () => {
  const names = [
    ...CREDENTIAL_STORES,
    ...`.ssh/work .aws/sso/cache/a.json dotfiles/kube/.kube/config .kube/config.bak app/.npmrc
    .claude/.credentials.json .codex/auth.json .claude.json .zsh_history .env .env.local .ENV.prod
    .envrc prod.env .dev.vars client_secret_1.json secrets.prod.yaml secrets.prod db.secret
    terraform.tfstate.backup prod.auto.tfvars.json tls.key tls.pem.old id_rsa_work token.json
    serviceAccountKey.json gcp-key.json API_KEYS.txt github_token secrets/db.txt passwords.csv
    app-firebase-adminsdk-x1.json config/credentials.yml.enc`.split(/\s+/),
  ];
  assert.deepEqual(secretAmong(names, false), names);
});

Deno.test("code with a telling name is secret only where git ignores it", () => {
  const names = `secrets.py config/secrets.js src/secrets.ts token.go apiKeys.ts local_settings.py
    wp-config.php src/credentials/store.rs docs/secrets.md`.split(/\s+/);
  assert.deepEqual(secretAmong(names, false), []);
  assert.deepEqual(secretAmong(names, true), names);
});

Deno.test("names that only resemble a secret's are ordinary", () => {
  const names = `.env.example id_rsa.pub secretary.json keyboard.json tokenizer.json src/env.ts
    design-tokens.json dist/token.d.ts packages/secrets/package.json monkey.yaml`.split(/\s+/);
  assert.deepEqual(secretAmong(names, true), []);
  assert.deepEqual(secretAmong(["locales/en/auth.json", "i18n/password.json"], false), []);
});

Deno.test("where no link can be made, no secret or database is copied in its place", () => {
  using box = new Sandbox({ ".env": "a", "dev.sqlite": "a", "a.json": "{}", "~/out/.keep": "" }, {
    git: false,
  });
  const names = [".env", "dev.sqlite", "a.json", "gone"];
  for (const name of names) copyInsteadOfLink(box.path(name), box.path(`~/out/${name}`));
  assert.deepEqual(names.filter((name) => box.exists(`~/out/${name}`)), ["a.json"]);
});
