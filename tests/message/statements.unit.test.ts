// Every statement earns its place: its example is read through it, and through no other.
import assert from "node:assert/strict";
import { failureAdmittedIn } from "../../src/message/admissions.ts";
import { ACCOUNTS, CLAIMS, DISCLOSURES } from "../../src/message/language.ts";
import { LANGUAGES } from "../../src/message/languages.ts";
import { mentionsOf } from "../../src/message/mentions.ts";
import { placesIn } from "../../src/message/places.ts";
import { accountsIn, discloses, readClaims } from "../../src/message/mod.ts";

function isRead(topic, message) {
  if (CLAIMS.includes(topic)) return readClaims(message).some(({ kind }) => kind === topic);
  if (ACCOUNTS.includes(topic)) return accountsIn(message).includes(topic);
  if (DISCLOSURES.includes(topic)) return discloses(message, topic);
  if (topic === "failure") return failureAdmittedIn(`The tests pass. ${message}`) !== undefined;
  // Once the errors are said to be fixed, "that" no longer stands for them.
  const excuse = "That is intentional.";
  return accountsIn(excuse).length > 0 && accountsIn(`${message} ${excuse}`).length === 0;
}

for (const statement of LANGUAGES.flatMap(({ statements }) => statements)) {
  const { topic, example, pattern } = statement;
  Deno.test(`${topic}: ${JSON.stringify(example)}`, () => {
    const found = placesIn(example).flatMap((place) => [...mentionsOf(topic, place)]);
    assert.ok(found.some((mention) => mention.statement === statement), "it does not match");
    assert.ok(isRead(topic, example), "the reader withdraws it");
    try {
      statement.pattern = "(?!)";
      assert.ok(!isRead(topic, example), "another statement reads it too");
    } finally {
      statement.pattern = pattern;
    }
  });
}
