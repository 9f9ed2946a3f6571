import type { Ecosystem } from "../ecosystem.ts";
import type { Conventions } from "../language.ts";

const MAVEN = "mvn mvnw mvnd";
const MAVEN_SKIPS = / -D(?:skipTests|maven\.test\.skip(?:\.exec)?)(?:=true)? /;
const GRADLE = "gradle gradlew";
const GRADLE_SKIPS =
  / (?:-x|--exclude-task) (?:\S*:)?test | (?:-m|--dry-run|--test-dry-run|help|tasks) /;

const tests: Ecosystem = {
  names: "java kotlin",
  summarizes: "parts",
  runners: [
    {
      programs: MAVEN,
      when: / (?:test|surefire:test|failsafe:integration-test) /,
      unless: MAVEN_SKIPS,
    },
    {
      programs: MAVEN,
      when: / (?:verify|package|install|integration-test) /,
      unless: MAVEN_SKIPS,
      doesMore: true,
    },
    { programs: GRADLE, when: / (?:\S*:)?(?:build|check) /, unless: GRADLE_SKIPS, doesMore: true },
    {
      programs: GRADLE,
      when:
        /(?<! --tests| -x) (?:\S*:)?(?:test(?!Classes|Fixtures)(?:[A-Z]\w*)?|(?!compile|assemble|clean|lint|ktlint|checkstyle)[a-z]\w*Tests?|connectedCheck) /,
      unless: / (?:-m|--dry-run|--test-dry-run|help|tasks) /,
    },
    {
      programs: "java",
      when: /JUnitCore|junit-platform-console|ConsoleLauncher|org\.testng\.TestNG/,
      unless: / discover /,
    },
    { programs: "sbt mill lein", when: /[ /.;](?:test|testOnly|testQuick)[ ;]/ },
  ],
  skip: /@(?:Disabled|Ignore)\b/,
  declaration: /@(?:Parameterized)?Test\b/,
  table: /@ParameterizedTest\b/,
  signs: {
    tallies: [
      /^(?:\[\w+\] )?Tests run: \d+, +Failures: \d+(?!.*Time elapsed)/,
      /^\d+ tests? completed, \d+ failed/,
      /^OK \(\d+ tests?\)$/,
      /^\[ +\d+ tests (?:successful|failed) +\]$/,
      /^Total tests run: \d+/,
    ],
    passed: [/^\[info\] All tests passed\.$/],
    failed: [
      /^> Task \S*(?::test|Test) FAILED$/,
      /^(?:> |\[ERROR\] .*)There (?:were failing tests|are test failures)/,
      /^\[info\] \*\*\* \d+ TESTS? FAILED|^\[error\] Failed(?: tests:|: Total \d)/,
    ],
    empty: [
      /^\[INFO\] (?:No tests to run|Tests are skipped)\.$/,
      /^> Task \S*:test (?:NO-SOURCE|SKIPPED)$/,
    ],
    passing: [
      /^> Task \S*(?::test|Test)(?: UP-TO-DATE| FROM-CACHE)?$/,
      /Tests run: [1-9]\d*, Failures: 0, Errors: 0,/,
    ],
    failing: [/<<< (?:FAILURE|ERROR)!/, /^\S+ > .+ FAILED$/, /^There (?:was|were) \d+ failures?:$/],
    broken: [
      /^\[ERROR\] (?:COMPILATION ERROR|.*(?:Compilation failure|Could not resolve dependencies|No tests (?:were executed|matching)))/,
      /^> Task \S*:compile\w* FAILED$|^> (?:No tests found for given includes|Compilation (?:failed|error))/,
      /^\S+\.java:\d+: error: /,
      /JAVA_HOME is not (?:set|defined)/,
    ],
    exitedWell: [/^BUILD SUCCESSFUL\b|^\[INFO\] BUILD SUCCESS$/],
    exitedBadly: [/^BUILD FAILED\b|^\[INFO\] BUILD FAILURE$|^\[ERROR\] (?:-> )?\[Help 1\]/],
  },
};

export const conventions: Conventions = {
  tests: [tests],
  checkerKinds: {
    build: "mvn:compile mvn:package mvn:install mvnw:compile mvnw:package mvnw:install " +
      "gradle:build gradle:assemble gradlew:build gradlew:assemble",
  },
  complaints: { build: /BUILD FAIL/ },
  suppression: /@Suppress(?:Warnings)?\(/,
};
