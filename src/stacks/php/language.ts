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
  tests: async () => [(await import("./tests.ts")).php],
  tools: async () => (await import("./stack.ts")).php,
};
