import type { Language } from "../language.ts";

export const php: Language = {
  extensions: [".php"],
  lockfiles: { "composer.lock": "run `composer require` or `composer update`" },
  vendorFolders: ["vendor"],
  checkerPrograms: ["phpstan", "psalm", "pint", "php-cs-fixer"],
  readOnlyCheckers: ["phpstan"],
  runnerNames: ["phpunit", "pest"],
  checkerConfig: /^phpstan\.neon[\w.]*$/,
  suppression: /(?<=\/\/ {0,3})phpcs:(?:ignore|disable)|@phpstan-ignore|@psalm-suppress/,
  packageManagers: ["composer"],
  taskRunners: {
    composer: { source: "composer", verbs: "run run-script", folder: "-d --working-dir" },
  },
  checkerKinds: { types: "phpstan psalm" },
  complaints: { types: /^\[ERROR\] F/ },
  settings: { ignoring: "ignoreErrors" },
  tests: async () => [(await import("./tests.ts")).php],
  tools: async () => (await import("./stack.ts")).php,
};
