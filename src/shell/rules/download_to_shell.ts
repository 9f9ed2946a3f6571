import type { Rule } from "../line.ts";

/** The tracer follows a download into whatever would run it, where it is the command's name. */
export const rule: Rule = (run) =>
  run.remote === "container" ? [] : [{
    rule: "download-to-shell",
    harm: "This would run code from the network, unread, with all of the user's rights.",
    instead: "Save it to a file and read it first, or use a package manager.",
  }];
