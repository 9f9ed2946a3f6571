// Programs that run the command given in their arguments.
import { byName, parseOptions } from "./options.ts";
import { programName, type Run } from "./run.ts";

interface Wrapper {
  /** The subcommands that run a command, for a program that also does other things. */
  readonly verbs?: readonly string[];
  /** The subcommands that may come before the command. */
  readonly modes?: RegExp;
  /** The subcommands that run none, for a program that otherwise does. */
  readonly ownVerbs?: RegExp;
  /** Its options that take a value. */
  readonly valued?: string;
  /** How many operands come before the command. */
  readonly skip?: number;
  /** The options that name a folder to run in. */
  readonly folder?: string;
  /** The options whose value is a script for a shell. */
  readonly script?: string;
  /** The word after which the command starts, where other operands may come before. */
  readonly after?: string;
  /** The options with which it runs nothing. */
  readonly inert?: string;
  /** Whether the command's words are joined, and handed to a shell. */
  readonly joins?: boolean;
  readonly remote?: Run["remote"];
}

const PACKAGE_OPTIONS = "-p --package --prefix -w --workspace -F --filter --registry";
const UV_OPTIONS = "--with --with-requirements --with-editable --from --python -p --extra " +
  "--group --package --project --env-file --index";
const CONTAINER: Wrapper = {
  verbs: ["exec", "run", "compose exec", "compose run", "container exec", "container run"],
  valued: "-e --env --env-file -u --user -w --workdir -v --volume --mount -p --publish --name " +
    "--network --net --entrypoint --platform -f --file --project-name --profile --context -H -l " +
    "--label --add-host -m --memory --cpus --gpus --link --pull --restart --cap-add --hostname",
  skip: 1,
  remote: "container",
};

const WRAPPERS = byName<Wrapper>({
  "sudo doas pkexec run0": {
    valued: "-u --user -g --group -h --host -p --prompt -C -r -t -T -U",
    folder: "-D --chdir",
    inert: "-l --list -v -e",
  },
  env: { valued: "-u --unset -P", folder: "-C --chdir", script: "-S --split-string" },
  "timeout gtimeout": { valued: "-s --signal -k --kill-after", skip: 1 },
  "nohup setsid builtin busybox chronic unbuffer noglob nocorrect cross-env winpty shx": {},
  "unshare fakeroot proxychains proxychains4 torsocks setpriv": {},
  nsenter: { valued: "-t --target" },
  "systemd-run": { valued: "-p --property -u --unit" },
  sshpass: { valued: "-p -f" },
  wsl: { valued: "-d --distribution -u --user", folder: "--cd", inert: "-l --list --install" },
  screen: { valued: "-S", inert: "-r -x -X -l" },
  tmux: {
    verbs: ["new", "new-session", "new-window", "split-window"],
    valued: "-s -n -t -x -y",
    folder: "-c",
    joins: true,
  },
  "mise fnm": { verbs: ["exec", "x"], after: "--" },
  nix: { verbs: ["develop", "shell"], after: "-c --command" },
  command: { inert: "-v -V" },
  exec: { valued: "-a" },
  time: { valued: "-f --format -o --output" },
  "nice ionice": { valued: "-n --adjustment -c --class" },
  "stdbuf strace ltrace": { valued: "-i -o -e" },
  caffeinate: { valued: "-t -w" },
  "taskset chrt gosu su-exec": { skip: 1 },
  "xvfb-run": { valued: "-s --server-args -n -e -f" },
  flock: { valued: "-w --timeout -E", skip: 1, script: "-c --command" },
  watch: { valued: "-n --interval", joins: true },
  "su runuser script": { valued: "-s --shell -u -g", skip: 1, script: "-c --command" },
  "nix-shell": { valued: "-p", skip: Infinity, script: "--run --command" },
  "npx bunx pnpx": { valued: PACKAGE_OPTIONS, script: "-c --call" },
  npm: { verbs: ["exec", "x"], valued: PACKAGE_OPTIONS, script: "-c --call" },
  "pnpm yarn": {
    verbs: ["exec", "dlx"],
    valued: "--package -F --filter",
    folder: "-C --dir --cwd",
  },
  bun: { verbs: ["x"], valued: PACKAGE_OPTIONS },
  uv: { verbs: ["run", "tool run"], valued: UV_OPTIONS, folder: "--directory" },
  uvx: { valued: UV_OPTIONS },
  "poetry pipenv pdm rye pipx pixi": { verbs: ["run"], folder: "-C --directory" },
  "conda mamba micromamba": { verbs: ["run"], valued: "-n --name -p --prefix", folder: "--cwd" },
  "bundle rbenv pyenv asdf": { verbs: ["exec"] },
  "direnv aws-vault": { verbs: ["exec"], skip: 1 },
  "doppler op dotenvx infisical railway": { verbs: ["run"], valued: "-f --env-file -p -c --env" },
  dotenv: { valued: "-e -v -f", ownVerbs: /^(set|unset)$/ },
  rtk: { modes: /^(proxy|test|err|summary)$/, ownVerbs: /^(init|gain|discover|config|env)$/ },
  ssh: {
    valued: "-p -i -l -o -F -J -L -R -D -b -c -E -m -S -W",
    skip: 1,
    joins: true,
    remote: "host",
  },
  "docker podman nerdctl docker-compose": CONTAINER,
  "kubectl oc": {
    verbs: ["exec"],
    valued: "-n --namespace -c --container --context --kubeconfig",
    skip: 1,
    remote: "container",
  },
});

export interface Unwrapped {
  /** The command that is run. A script is given as a call of `sh`. */
  readonly argv: readonly string[];
  /** The wrapper with its own arguments. */
  readonly wrapper: readonly string[];
  readonly assignments: readonly [string, string][];
  readonly folder?: string;
  readonly remote?: Run["remote"];
}

/** Takes off one wrapper, if the command starts with one. */
export function unwrap(argv: readonly string[]): Unwrapped | undefined {
  const program = programName(argv[0]);
  const wrapper = WRAPPERS.get(program);
  if (!wrapper) return undefined;
  const { verbs, skip = 0, remote } = wrapper;
  const valued = `${wrapper.valued} ${wrapper.folder} ${wrapper.script}`;
  let rest = argv.slice(1);
  let folder: string | undefined;
  let script: string | undefined;
  let isInert = false;
  const skipOptions = () => {
    const options = parseOptions(rest[0] === "-" ? rest.slice(1) : rest, valued, { leading: true });
    folder = options.value(wrapper.folder ?? "") ?? folder;
    script = options.value(wrapper.script ?? "") ?? script;
    isInert ||= options.has(wrapper.inert ?? "");
    rest = options.operands;
  };
  const takeOperand = () => {
    const operand = rest.shift();
    skipOptions();
    return operand;
  };

  skipOptions();
  if (wrapper.ownVerbs?.test(rest[0])) return undefined;
  if (wrapper.modes?.test(rest[0])) takeOperand();
  for (let verb = ""; verbs && !verbs.includes(verb);) {
    verb = `${verb} ${takeOperand()}`.trim();
    if (!verbs.some((each) => each.startsWith(verb))) return undefined;
  }
  if (wrapper.after) {
    const marks = wrapper.after.split(" ");
    rest = argv.slice(argv.findIndex((word) => marks.includes(word)) + 1 || argv.length);
  }
  for (let i = 0; i < Math.min(skip, MAX_SKIPPED) && rest.length > 0; i++) takeOperand();
  const firstWord = rest.findIndex((word) => !/^\w+=/.test(word));
  const assignments = rest.splice(0, firstWord).map((word): [string, string] => {
    const cut = word.indexOf("=");
    return [word.slice(0, cut), word.slice(cut + 1)];
  });
  const own = { wrapper: argv.slice(0, argv.length - rest.length), assignments, folder, remote };
  if (isInert) return undefined;
  if (script !== undefined) return { ...own, argv: ["sh", "-c", script] };
  if (firstWord < 0) return /^(ssh|su|sudo)$/.test(program) ? { ...own, argv: ["sh"] } : undefined;
  if (wrapper.joins) return { ...own, argv: ["sh", "-c", rest.join(" ")] };
  // A package runner takes `name@version`.
  return { ...own, argv: [rest[0].replace(/(?<=\w)@[\w.^~-]{1,40}$/, ""), ...rest.slice(1)] };
}

const MAX_SKIPPED = 20;
