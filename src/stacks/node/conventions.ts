import type { Ecosystem } from "../ecosystem.ts";
import type { Conventions } from "../language.ts";

const tests: Ecosystem = {
  names: "javascript typescript js ts node",
  runners: [
    { programs: "jest", unless: / --(?:listTests|showConfig|clearCache|init) / },
    { programs: "vitest", unless: /^ (?:list|init|bench|typecheck) / },
    { programs: "mocha _mocha ts-mocha", unless: /^ init | --(?:dry-run|list-\w+) / },
    {
      programs: "ava tap tape uvu jasmine qunit borp lab wtr web-test-runner testcafe cucumber-js",
      unless: /^ (?:init|list|reset-cache) | --dry-run /,
    },
    { programs: "node tsx ts-node", when: /^(?: -\S+(?: [^-\s]\S*)?)* --test / },
    { programs: "playwright", when: /^ test /, unless: / --list / },
    { programs: "cypress wdio", when: /^ run / },
    { programs: "karma", when: /^ (?:start|run) / },
    { programs: "bun", when: /^(?: --\S+)* test / },
    {
      programs: "ng react-scripts craco vue-cli-service ember hardhat stencil detox",
      when: /^ (?:test|e2e)\b/,
      unless: / --listTests /,
    },
  ],
  habits: { filterByOperand: "vitest jest bun playwright", driveBrowser: "playwright cypress" },
  skip:
    /\b(?:it|test|describe|context|suite)(?:\.\w+)?\.(?:skip|skipIf|only|fixme|failing|fails|ignore)\b|(?<![\w.])x(?:it|test|describe|context)(?=[ (]+["'`])|\bthis\.skip\(\)/,
  declaration: /(?:x?it|x?test|Deno\.test|specify)(?:\.(?!todo)\w+){0,2}(?:\(| ["'])/,
  table: /\.each\b/,
  inlineRun: /node:test/,
  signs: {
    tallies: [
      /^(?:Tests|Test Suites): +(?:\d+ \w+, )*\d+ total$/,
      /^(?:Tests|Test Files) +\d+ \w+(?: \| \d+ [a-z ]+)* \(\d+\)$/,
      /^\d+ (?:passing(?: \(\d+\w+\))?|failing|pass|fail)$/,
      /^[#ℹ] (?:pass|fail) +\d+$/,
      /^# \{ total: \d+,/,
      /^(?:[✔✘✖] )?\d+ tests? (?:passed|failed)$/,
      /^\d+ specs?, \d+ failures?/,
      /^\d+ passed \([\d.]+m?[smh]\)$/,
    ],
    passed: [
      /^✔ +All specs passed!/,
      /Executed [1-9]\d* of \d+ (?:\(skipped \d+\) )?SUCCESS \(/,
      /^TOTAL: [1-9]\d* SUCCESS$/,
    ],
    failed: [
      /^Errors +[1-9]\d* errors?$/,
      /^[#ℹ] cancelled [1-9]/,
      /^[1-9]\d* (?:uncaught exceptions?|unhandled rejections?|hooks? failed)$/,
      /^✖ +\d+ of \d+ failed \(/,
      /Executed \d+ of \d+ \(\d+ FAILED\)|^TOTAL: \d+ FAILED/,
      /^✖ failing tests:$|^"numFailedTests": [1-9]/,
      /^⎯+ Failed (?:Tests|Suites) \d+ ⎯+$/,
    ],
    empty: [
      /^(?:Error: |Incomplete: |✘ )?No (?:tests|test files|specs) found\b/,
      /^Tests +no tests$/,
      /^Total: {4,}0$/,
      /^The following filters did not match any test files/,
      /^Could not find '.*'$/,
    ],
    passing: [/^PASS +\S+\.[cm]?[jt]sx?\b/, /^[✓✔√] /, /^\(pass\) /],
    failing: [
      /^FAIL +(?:\S+ +)?\S+\.[cm]?[jt]sx?\b/,
      /^● (?:Test suite failed to run|.+ › )/,
      /^[✕×] .+\d ?ms\)?$/,
      /^\(fail\) |^✘ \[fail\]: |^FAIL +(?:\S+ +)?".+"$/,
      /^✘ +\d+ \S+.* › /,
      /^❯ \S+ \(\d+ tests? \| \d+ failed/,
      /^Failed tests:$|^\.+F[.F*]*$/,
    ],
    crashed: [
      /^Error(?: \[\w+\])?: Cannot find (?:module|package) /,
      /^Node\.js v\d+\.\d+\.\d+$/,
      /^SyntaxError: /,
      /^FATAL ERROR: .*out of memory/,
    ],
    broken: [
      /^Exception during run:|^# Unhandled error between tests$/,
      /^● Validation Error/,
      /^⎯+ Startup Error ⎯+$|^failed to load config from /,
      /^\S+(?:\(\d+,\d+\):|:\d+:\d+ -) error TS\d+:/,
      /^npm (?:ERR!|error) (?:Missing script|could not determine executable|enoent|code ENOENT)/i,
      /^ERR_PNPM_(?:NO_SCRIPT|NO_IMPORTER|RECURSIVE_EXEC_FIRST_FAIL)|^error:? (?:Command|Script) (?:"\S+" )?not found/,
      /^Error: no test specified$/,
    ],
    exitedBadly: [
      /^npm (?:ERR!|error) (?:Test failed|Lifecycle script|code ELIFECYCLE)/,
      /^\[?(?:ELIFECYCLE|ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL)\b/,
      /^error Command failed with exit code|^error: script "\S+" exited with code/,
      /^ERROR +run failed: command +exited|^NX +Running targets? .* failed/,
    ],
    exitedWell: [/^NX +Successfully ran targets? /],
  },
};

export const conventions: Conventions = {
  tests: [tests],
  checkerPrograms: ["biome", "prettier", "oxfmt"],
  checkerKinds: {
    lint: "eslint oxlint stylelint biome:check biome:lint biome:ci next:lint",
    types: "tsc vue-tsc svelte-check",
    build: "vite:build next:build astro:build nuxt:build ng:build webpack tsup",
  },
  complaints: {
    types: /\berror TS\d+: /,
    lint: /^✖ \d+ problems? \([1-9]/,
    build: /\berror TS\d+: |^Failed to compile|^error during build/,
  },
  checkerConfig:
    /^(?:[tj]sconfig[\w.-]*\.json|\.?(?:eslint|oxlint|stylelint)(?:rc|\.config)[\w.]*|\.(?:eslint|stylelint)ignore|\.?biome\.jsonc?|(?:jest|vitest)\.config\.\w+)$/,
  manifests: ["package.json"],
  settings: {
    strict:
      "strict\\w{0,30}|no(?:Implicit|Unused|Unchecked|Fallthrough)\\w{1,30}|checkJs|exactOptional\\w{1,20}",
    lenient: "skipLibCheck|noCheck|passWithNoTests",
    disabling: "noCheck",
    ignoring: "(?:test|module)PathIgnorePatterns",
  },
  suppression:
    /(?<=(?:\/\/|\/\*|<!--|#) {0,3})(?:@ts-(?:ignore|nocheck|expect-error)|(?:eslint|oxlint|stylelint|tslint)[-:]disable|biome-ignore|@vue-ignore)/,
  fileSuppression:
    /@ts-nocheck|biome-ignore-all|^\/[/*] ?(?:(?:es|ox|style)lint-disable|tslint:disable)(?!-)/,
  loosening:
    /--passWithNoTests\b|"(?:test|lint|typecheck)":.{0,200}(?:\|\| (?:true|exit 0)|"(?:true|exit 0)")/,
  interpreters: /node|tsx|ts-node|bun/,
  launchers: {
    "nyc c8": { valued: "-r --reporter --include --exclude --lines" },
    "yarn pnpm bun": { verbs: "run ", valued: "-F --filter -C --dir --cwd" },
  },
};
