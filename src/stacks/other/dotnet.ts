import type { Ecosystem } from "../ecosystem.ts";

export const dotnet: Ecosystem = {
  summarizes: "parts",
  runners: [
    {
      programs: "dotnet",
      when: /^(?: watch)? (?:test|vstest) /,
      unless: / (?:--list-tests|-t|--ListTests) /,
    },
    { programs: "vstest.console nunit3-console xunit.console Invoke-Pester invoke-pester" },
  ],
  skip: /\[Ignore\b|\((?=Skip ?= ?")Skip/,
  declaration: /\[(?:Fact|Theory|Test|TestMethod)\b/,
  table: /\[Theory\b/,
  signs: {
    tallies: [
      /^(?:Passed|Failed|Skipped)! +- Failed: /,
      /^Test summary: total: \d+/,
      /^Tests Passed: \d+, Failed: /,
    ],
    passed: [/^Test Run Successful\.$/, /^Test run summary: Passed!/],
    failed: [/^Test Run (?:Failed|Aborted)\.$/, /^Test run summary: Failed!/],
    empty: [/^No test (?:is available in|matches the given)/, /^Test run summary: Zero tests ran/],
    passing: [/^Passed \S+.* \[[^\]]*m?s\]$/],
    failing: [/^Failed \S+.* \[[^\]]*m?s\]$/, /\[FAIL\]$/],
    broken: [/: error (?:CS|FS|BC|MSB|NU|NETSDK)\d+/, /^Build FAILED\.$/],
  },
};
