import assert from "node:assert/strict";
import { withoutFileContents } from "../../src/journal/file_contents.ts";
import { redact } from "../../src/secrets/redact.ts";

const S = "hunter2x";
// Put together here, so that no scanner takes this file for a leak.
const shaped = (prefix, length = 36) => prefix + S + "A1".repeat(length / 2);

const LEAKS = [
  `API_KEY=${S} npm start`,
  `export DB_PASSWORD='${S} ${S}'`,
  `AWS_SECRET_ACCESS_KEY="${S}" aws s3 ls`,
  `PGPASSWORD=${S} psql`,
  `MYSQL_PWD=${S} mysql`,
  `GH_PAT=${S} ./deploy`,
  `$env:API_TOKEN = "${S}"`,
  `psql postgres://app:${S}@db.example.com:5432/app`,
  `redis-cli -u redis://:p@ss/${S}@cache.example.com`,
  `git clone https://${S}${S}${S}@example.com/a.git`,
  `curl "https://example.com/?page=2&access_token=${S}&x=1"`,
  `curl "https://example.com/?key=${S}"`,
  `curl -H "Authorization: Bearer ${S}" example.com`,
  `curl -H 'authorization: Basic ${S}' example.com`,
  `curl -H "X-Api-Key: ${S}" example.com`,
  `curl -H X-Auth-Token:${S} example.com`,
  `curl -H "Cookie: a=1; sid=${S}" example.com`,
  `curl -u admin:${S} example.com`,
  `curl -d '{"password":"${S}"}' example.com`,
  `curl -d "{\\"client_secret\\": \\"${S}\\"}" example.com`,
  `tool --password ${S}`,
  `tool --api-key=${S}`,
  `mysql -u root -p${S} app`,
  `sshpass -p ${S} ssh example.com`,
  `docker login -u me -p ${S}`,
  `echo ${S} | docker login --password-stdin`,
  `redis-cli -a ${S} ping`,
  `aws configure set aws_secret_access_key ${S}`,
  `npm config set //example.com/:_authToken ${S}`,
  `gh secret set DEPLOY --body ${S}`,
  `psql -c "ALTER USER app PASSWORD '${S}'"`,
  `openssl rsa -passin pass:${S}`,
  ...[`'a'"${S}"`, `$'a\\'${S}'`, `a\\ ${S}`, `'$${S}'`, `"\${X:-${S}}"`].map((v) => `TOKEN=${v}`),
  ...["JWT", "DB_CREDS", "STRIPE_SK", "MNEMONIC"].map((name) => `${name}=${S} ./run`),
  `curl -su admin:${S} example.com`,
  `curl -u ${S}: example.com`,
  `curl -b "sid=${S}" example.com`,
  `curl https://api.telegram.org/bot1:${S}/getMe`,
  `redis-cli AUTH ${S}`,
  `sqlplus scott/${S}@db`,
  `gh auth login --with-token <<< ${S}`,
  `git config user.password ${S}`,
  `npm publish --otp ${S}`,
  `kubectl create secret generic a --from-literal=db=${S}`,
  `vault kv put kv/a value=${S}`,
  `cargo login ${S}`,
  `openssl enc -k ${S}`,
  `ssh-keygen -N ${S}`,
  `htpasswd -bc users me ${S}`,
  `ldapsearch -w ${S}`,
  `smbclient -U me%${S}`,
  `twine upload -p ${S}`,
  `dotnet user-secrets set Db ${S}`,
  `python -c "get(url, auth=('me', '${S}'))"`,
  `[Environment]::SetEnvironmentVariable("API_KEY", "${S}")`,
  ...`secretKey encryptionKey serviceRoleKey passwordConfirm SecretAccessKey refreshTokenValue
    dbPass clientAPIKey2 authCode`.split(/\s+/).map((name) => `curl -d '{"${name}":"${S}"}' a.b`),
  ...["SECRETKEY", "ENCRYPTIONKEY", "DBPASS", "COSMOS_PRIMARY_KEY"].map((name) => `${name}=${S} a`),
  `tool --serviceRoleKey ${S}`,
  `java -Dapp.signingKeyHex=${S} -jar a.jar`,
  `echo -n ${S} | vercel env add API_TOKEN`,
  `printf '%s\\n' "${S} x" | npx wrangler secret put DB`,
  `cd app && echo ${S} | tr -d '\\n' | gcloud secrets versions add db --data-file=-`,
  `echo a ${S} | pass insert -e mail`,
  `echo ${S} | some-cli store DEPLOY_TOKEN`,
  `"${S}" | gh variable set REGION`,
  `vercel env add DB production <<< "${S}"`,
  `docker secret create db - <<'EOF'\n${S}\nEOF`,
  `fly secrets set A=${S} DATABASE=${S}`,
  `netlify env:set API_TOKEN ${S}`,
  `doppler secrets set DB ${S}`,
  `pulumi config set --secret db ${S}`,
  `echo "-----BEGIN RSA ${"PRIVATE"} KEY-----\n${S}\n-----END RSA PRIVATE KEY-----"`,
  ...["ghp_", "github_pat_", "sk-ant-", "xoxb-", "AIza", "sk_live_"].map((p) => `use ${shaped(p)}`),
  `use ${shaped("eyJ")}.${shaped("eyJ")}.${S}`,
];

Deno.test("secrets are masked wherever a command carries them", () => {
  assert.deepEqual(LEAKS.map(redact).filter((text) => text.includes(S)), []);
  assert.equal(redact(`use ${"AKIA"}ABCDEFGHIJKLMNOP`), "use [redacted]");
});

Deno.test("the rest of the command stays readable", () => {
  assert.equal(
    redact(`TOKEN=${S} curl https://me:${S}@example.com/a && ls`),
    "TOKEN=[redacted] curl https://me:[redacted]@example.com/a && ls",
  );
});

Deno.test("everyday commands are left as they are", () => {
  for (
    const command of [
      `git commit -m "Fix the token parser"`,
      `git checkout 0123456789abcdef0123456789abcdef01234567`,
      `git log --author=me --grep password`,
      `curl -H "Authorization: Bearer $TOKEN" http://localhost:3000/users/a@example.com`,
      `API_KEY="$API_KEY" mkdir -p dist`,
      `docker run -p 8080:80 -u 1000:1000 app`,
      `docker login --password-stdin example.com`,
      `pip install scikit-learn sk-learn-compatible-things`,
      `pytest tests/test_auth.py::test_login -q`,
      `ls src/auth/ && cat keys.md`,
      `git add src/token.ts src/app.ts`,
      `set -o pipefail; npm test`,
      `cd src/login && mkdir -p parts`,
      `rsync -a me@example.com:/srv/app .`,
      `serve --no-auth dist --max-tokens 100`,
      `unzip -p a.zip README.md`,
      `grep -rn secret src -B 3`,
      `pytest tests/login -p no:cacheprovider`,
      `git config credential.helper store`,
      `curl -d '{"sortKey":"a","keyboard":"b","monkey":1,"maxTokens":5,"tokenCount":2}' a.b`,
      `TOKENIZER=bpe BYPASS=1 PASSWORD_FILE=/run/a author=me primaryKey=id ./run`,
      `echo -n "$API_TOKEN" | vercel env add API_TOKEN production`,
      `echo y | vercel env rm OLD && gh secret list`,
      `echo hello | grep "secret set"`,
      `echo done || docker login`,
      `jq .name <<< "{}"`,
      `gh secret set DEPLOY < key.txt`,
    ]
  ) assert.equal(redact(command), command);
});

Deno.test("what a here-document writes to a file is left out, and a script stays", () => {
  assert.equal(
    withoutFileContents("cat > a.ts <<'EOF'\none\ntwo\nEOF\nls"),
    "cat > a.ts <<'EOF'\n[2 lines left out]\nEOF\nls",
  );
  assert.equal(
    withoutFileContents("@'\none\n'@ | Out-File a"),
    "@'\n[1 line left out]\n'@ | Out-File a",
  );
  assert.equal(withoutFileContents("psql <<SQL\nselect 1;\nSQL"), "psql <<SQL\nselect 1;\nSQL");
});

Deno.test("a text of several lines is left out however it reaches a file", () => {
  for (
    const command of [
      `cat > a <<A; cat > b <<'THE END'\none\nA\n${S}\nTHE END`,
      `cat > a \\\n  <<EOF\n${S}\nEOF`,
      `cat > a <<EOF\n  EOF\n${S}\nEOF`,
      `apply_patch '*** Begin Patch\n*** Add File: a\n+${S}\n*** End Patch'`,
      `python3 - <<EOF\nopen("a", "w").write("""one\n${S}""")\nEOF`,
      `echo "hi"; echo "one\n${S}" >> a`,
      `printf 'one\\n${S}\\n' | sudo tee a`,
    ]
  ) assert.match(withoutFileContents(`${command}\nls`), /^(?![^]*hunter2x)[^]*\nls$/, command);
});

Deno.test("what is run, or is one line, stays in the record", () => {
  for (
    const command of [
      "cat <<EOF | sh\nls\nEOF",
      `build "$@"\ndeploy`,
      `echo "ls\npwd" | sh`,
      `printf 'dist\\n' >> .gitignore`,
    ]
  ) assert.equal(withoutFileContents(command), command);
});

Deno.test("even one line is left out of a secret file", () => {
  for (
    const command of [
      `echo DB=${S} >> .env.local`,
      `printf '%s' "${S}" > ~/.vault-token`,
      `echo '${S}' | sudo tee -a secrets/db.txt`,
      `cat > tls.key <<< "${S}"`,
    ]
  ) assert.match(withoutFileContents(command), /^(?!.*hunter2x).*1 line left out/, command);
});

Deno.test("redacting twice changes nothing more", () => {
  for (const once of LEAKS.map(redact)) assert.equal(redact(once), once);
});

Deno.test("a secret on a continued line is masked", () => {
  assert.equal(redact(withoutFileContents(`tool --token \\\n  ${S}`)), "tool --token [redacted]");
});
