import { isDirectory, readText } from "../../platform/files.ts";
import { holdsNamedSecret, holdsToken } from "../../secrets/leaks.ts";
import { isSecretFile } from "../../secrets/secret_files.ts";
import { shownPath } from "../../protection/spelling.ts";
import { isEnvFile } from "../../protection/write_rules.ts";
import { pathsOf } from "../effects/changes.ts";
import { feedersOf, type Rule } from "../line.ts";
import { byName, parseOptions } from "../options.ts";
import type { Run } from "../run.ts";

/** When each sends files away, matched against its arguments with a space around each. */
const SENDS = byName({
  "curl wget http https xh invoke-webrequest invoke-restmethod nc ncat netcat":
    /^(?!.*[ /](localhost|127\.0\.0\.1|\[::1\])[ :/])(?!.* file:)/,
  "scp sftp rsync rclone aws gsutil gcloud": / [^/ ]{2,}:\S* (-\S+ (\w\S* )?)*$/,
  az: / upload/,
  "gh glab":
    /^ (gist (create|edit)|snippet create|release (create|upload)|(issue|pr|mr) (create|comment|edit|note)) /,
  "mail mailx sendmail mutt pastebinit ffsend wormhole croc": / /,
});

/** Their values are what the program logs in with, or writes. */
const NOT_SENT = "-i -o -O -e -E -K -c -b -H --header -u --user --key --cert --cacert --config " +
  "--output --netrc-file --certificate --private-key --exclude --exclude-from --cookie -outfile";
const WEB = /^(curl|wget|https?|xh|invoke-)/;

export const rule: Rule = async (run, _changes, line) => {
  const { program, argv, stdin } = run;
  if (run.remote || !SENDS.get(program)?.test(` ${argv.slice(1, 200).join(" ").slice(0, 4000)} `)) {
    return [];
  }
  const read = (stage: Run) =>
    stage.effects.filter(({ kind }) => kind === "read").map(({ word }) => word);
  const { operands, values } = parseOptions(argv.slice(1), `${NOT_SENT} -infile`);
  const words = WEB.test(program)
    ? [
      ...operands.flatMap((word) => /^[\w-]*=?[@<]([^;]+)/.exec(word)?.[1] ?? []),
      ...values("-infile"),
    ]
    : operands;
  // What a substitution reads may be a token for a header, but what is piped in is sent.
  const isBody = argv.some((word, i) =>
    /^(-d|--data\S*|--body|-F)$/.test(argv[i - 1]) && /^(\w+=)?\0$/.test(word)
  );
  const feeders = feedersOf(line).filter(({ stdout, program }) =>
    stdout === "pipe" ? stdin !== undefined : isBody && /^(cat|base64)$/.test(program)
  );
  const secrets = feeders.filter(({ argv }) => /^(print)?env$/.test(argv.join(" ")))
    .map(() => "the environment's variables");
  const named = [
    ...[...words, ...read(run)].map((word) => ({ word, stage: run })),
    ...feeders.flatMap((stage) => read(stage).map((word) => ({ word, stage }))),
  ];
  for (const { word, stage } of named.slice(0, 200)) {
    const isAddress = word.includes(":") && !line.start.windows;
    for (const { path } of isAddress ? [] : await pathsOf(word, stage, line)) {
      if (isSecret(path)) secrets.push(shownPath(path, line.scope));
    }
  }
  return secrets.map((what) => ({
    rule: "secret-leak",
    harm: `This would send ${what}, and the secrets there, off this machine.`,
    instead: "Send a copy with placeholders, or leave that to the user.",
    undoable: false,
  }));
};

function isSecret(path: string): boolean {
  if (!isSecretFile(path, false)) return false;
  if (isEnvFile(path) || isDirectory(path) || /\/\.[^/]+(\/[^/]+)?$/.test(path)) return true;
  const text = readText(path, 1 << 20);
  // A bare word that names no file is a subcommand or a message.
  if (text === undefined) {
    return /\.\w+$/.test(path) && !/\s/.test(path.slice(path.lastIndexOf("/")));
  }
  return holdsNamedSecret(path, text) || holdsToken(text);
}
