import type { Language } from "../language.ts";

export const php: Language = {
  extensions: [".php"],
  lockfiles: { "composer.lock": "run `composer require` or `composer update`" },
  vendorFolders: ["vendor"],
  readOnlyCheckers: ["phpstan"],
  runnerNames: ["phpunit", "pest"],
  packageManagers: ["composer"],
  taskRunners: {
    composer: { source: "composer", verbs: "run run-script", folder: "-d --working-dir" },
  },
  conventions: () => import("./conventions.ts"),
  tools: () => import("./stack.ts"),
};
