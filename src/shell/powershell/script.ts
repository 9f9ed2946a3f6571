// Follows a PowerShell script. Every branch is taken to run, once.
import { launch } from "../launch.ts";
import { type Bearing, DOWNLOADED, isKnown, type Redirect, searchIndex, UNKNOWN } from "../run.ts";
import { locate, type Position, type Tracer, withStatus } from "../state.ts";
import { asPath, asText, CMDLETS, type Runspace, type Values } from "./cmdlets.ts";
import { bindParameters } from "./parameters.ts";
import {
  bareText,
  type ParsedCommand,
  parsePowerShell,
  type Pipeline,
  type Word,
} from "./syntax.ts";
import { argumentsOf, valuesOf } from "./values.ts";

interface ScriptState extends Runspace {
  position: Position;
  /** The variables that the script sets for the programs that it starts. */
  exported: ReadonlyMap<string, string>;
  /** Functions by name, and blocks kept in a variable by `$name`, in lower case. */
  readonly functions: Map<string, readonly Pipeline[]>;
  /** The paths that `Test-Path` asked about in the latest condition. */
  tested: string[];
}

const KEYWORD = /^(if|elseif|else|while|do|for|foreach|switch|try|catch|finally|param)$/i;
const NESTED = {
  block: { runsIf: "maybe" },
  group: { stdout: "captured", status: "substitution" },
} as const;
const MAX_ITEMS = 50;
/** PowerShell refuses to redirect one of its streams twice. */
const STREAMS = 7;

export function followPowerShell(source: string, cwd: string, position: Position, tracer: Tracer) {
  const shell: ScriptState = {
    tracer,
    cwd,
    position,
    folderStack: [],
    variables: new Map(),
    exported: new Map(),
    functions: new Map(),
    tested: [],
    run(argv, redirects = [], input) {
      const stdin = input && asText(input);
      const where = { ...shell.position, stdin };
      const invocation = { argv, cwd: shell.cwd, assignments: shell.exported, redirects };
      const { output } = launch({ ...invocation, position: where }, tracer);
      return output ? [output.replace(/\n$/, "")] : [];
    },
    script(text) {
      if (text.startsWith(DOWNLOADED)) return shell.run([DOWNLOADED]);
      const body = parsePowerShell(tracer.budget.text(text), tracer.budget, shell.position.depth);
      return followBody(body, shell.position, shell);
    },
    follow: (body, kind) => followBody(body, { ...shell.position, ...NESTED[kind] }, shell),
  };
  shell.script(source);
}

function followBody(body: readonly Pipeline[], position: Position, shell: ScriptState): Values {
  const outer = shell.position;
  const output = body.flatMap((pipeline, i) => {
    const joins = body[i + 1]?.joinedBy;
    const status: Bearing = joins ?? (i === body.length - 1 ? "decides" : "sequence");
    const { joinedBy } = pipeline;
    const runsIf = joinedBy ? (joinedBy === "and" ? "success" : "failure") : position.runsIf;
    const own = { ...withStatus(position, status), runsIf, depth: position.depth + 1 };
    let values: Values | undefined;
    pipeline.commands.forEach((command, stage, all) => {
      shell.position = stage === all.length - 1
        ? own
        : { ...withStatus(own, "pipe"), stdout: "pipe" };
      shell.tracer.budget.step(own.depth);
      values = followRedirected(command, values, shell);
    });
    return values ?? [];
  });
  shell.position = outer;
  return output;
}

function followRedirected(
  command: ParsedCommand,
  input: Values | undefined,
  shell: ScriptState,
): Values {
  const words: Word[] = [];
  const redirects: Redirect[] = [];
  for (let i = 0; i < command.length; i++) {
    const [, stream, arrows, merge] = /^([1-6*]?)(>>?)(&\d)?$/.exec(bareText(command[i]) ?? "") ??
      [];
    if (!arrows) words.push(command[i]);
    const [target] = arrows && !merge ? valuesOf(command[++i] ?? [], shell) : [];
    if (!target || redirects.length === STREAMS) continue;
    const mode = arrows === ">" ? "write" : "append";
    redirects.push({ mode, descriptor: Number(stream) || 1, target: asPath(target, shell) });
  }
  if (redirects.length === 0) return followCommand(words, input, shell);
  shell.position = { ...shell.position, stdout: "file" };
  const text = asText(followCommand(words, input, shell));
  return shell.run([], redirects.map((redirect) => ({ ...redirect, text })));
}

function followCommand(
  words: ParsedCommand,
  input: Values | undefined,
  shell: ScriptState,
): Values {
  const [first = [], second] = words;
  const [head] = first;
  if (define(words, shell)) return [];
  if (head?.kind === "variable" && /^\+?=$/.test(bareText(second) ?? "")) {
    // The rest of a pipeline would change the value.
    const isWhole = bareText(second) === "=" && shell.position.stdout !== "pipe";
    shell.position = { ...shell.position, stdout: "captured", depth: shell.position.depth + 1 };
    shell.tracer.budget.step(shell.position.depth);
    const values = followCommand(words.slice(2), undefined, shell);
    assign(head.name, isWhole ? values : [UNKNOWN], shell);
    return values;
  }
  const opening = head?.kind === "text" && !head.quoted ? head.text : undefined;
  if (opening && KEYWORD.test(opening) && input === undefined) return followKeyword(words, shell);
  const isCall = opening === "&" || opening === ".";
  if (!isCall && (opening === undefined || /^[[\d!-]/.test(opening))) {
    return expression(words, shell);
  }

  const [name = UNKNOWN] = valuesOf(words[isCall ? 1 : 0] ?? [], shell);
  const rest = words.slice(isCall ? 2 : 1);
  if (isCall && second?.[0]?.kind === "block") return [];
  const key = isCall && second?.[0]?.kind === "variable"
    ? `$${second[0].name}`
    : name.toLowerCase();
  if (shell.functions.has(key)) return call(key, shell);
  if (/^(foreach-object|foreach|%)$/i.test(name)) {
    return forEach("_", input ?? [UNKNOWN], shell, () => expression(rest, shell));
  }
  if (/^test-path$/i.test(name)) {
    const [word = UNKNOWN] = bindParameters(argumentsOf(rest, shell)).take("path literalpath") ??
      [];
    shell.tested.push(locate(asPath(word, shell), shell.cwd, shell.tracer.start));
    return [UNKNOWN];
  }
  const cmdlet = CMDLETS.get(key.replace(/^microsoft\.powershell\.\w+\\/, ""));
  if (cmdlet) {
    const given = bindParameters(argumentsOf(rest, shell));
    return given.has("whatif") ? [] : cmdlet(given, input, shell);
  }
  const args = rest.filter((word) => !/^(,|--%)$/.test(bareText(word) ?? ""))
    .flatMap((word) => valuesOf(word, shell));
  const program = /[\\/]/.test(name) ? name : name.toLowerCase();
  const native = shell.tracer.start.windows || program === "git" ? args.map(withSlashes) : args;
  const output = shell.run([program, ...native], [], input);
  return /^select(-object)?$/.test(program) && input?.[0] === DOWNLOADED ? input : output;
}

/** Whether the words define a function, or keep a block in a variable. Neither runs it yet. */
function define(words: ParsedCommand, shell: ScriptState): boolean {
  const [[head] = [], second] = words;
  const block = words.at(-1)?.at(-1);
  if (block?.kind !== "block") return false;
  const isKept = head.kind === "variable" && words.length === 3 && bareText(second) === "=";
  const isFunction = head.kind === "text" && /^function$/i.test(head.text);
  const name = isFunction && second?.[0].kind === "text" ? second[0].text.toLowerCase() : "";
  if (isKept || isFunction) shell.functions.set(isKept ? `$${head.name}` : name, block.body);
  return isKept || isFunction;
}

/** A call to itself is not followed. */
function call(name: string, shell: ScriptState): Values {
  const body = shell.functions.get(name)!;
  shell.functions.set(name, []);
  const output = shell.follow(body, "block");
  shell.functions.set(name, body);
  return output;
}

const withSlashes = (word: string): string =>
  /^[\w.:~\\/ -]+$/.test(word) ? word.replaceAll("\\", "/") : word;

/** Lists and `+` are followed. Any other operator gives something unknown. */
function expression(words: ParsedCommand, shell: ScriptState): Values {
  const values: string[] = [];
  let operator: string | undefined;
  let isPlain = true;
  for (const word of words) {
    const text = bareText(word);
    if (text === "," || text === "+") operator = text;
    else {
      const next = valuesOf(word, shell);
      if (operator === "+") values.push(shell.tracer.budget.text(values.pop() + next.join(" ")));
      else values.push(...next);
      isPlain &&= !text?.startsWith("-");
      operator = undefined;
    }
  }
  return isPlain ? values : [UNKNOWN + values.join(" ")];
}

function assign(name: string, values: Values, shell: ScriptState): void {
  const bare = name.replace(/^(script|global|local):/, "");
  // PowerShell refuses, and goes on with the user's home folder.
  if (bare !== "home") shell.variables.set(bare, values);
  if (!name.startsWith("env:") || shell.exported.size > MAX_ITEMS) return;
  shell.exported = new Map(shell.exported).set(name.slice(4).toUpperCase(), values.join(" "));
}

function forEach(name: string, items: Values, shell: ScriptState, round: () => Values): Values {
  return items.slice(0, MAX_ITEMS).flatMap((item, i) => {
    if (i > 0 && !shell.tracer.budget.iterate()) return [];
    shell.variables.set(name, [item]);
    return round();
  });
}

/** The path that is known not to exist in the block after a condition, or in its `else`. */
interface Absent {
  readonly now?: string;
  readonly otherwise?: string;
}

function absentAfter(condition: ParsedCommand, tested: readonly string[]): Absent {
  const parts = condition.flat();
  const texts = parts.map((part) => part.kind === "text" ? part.text.toLowerCase() : "");
  const negation = texts.findIndex((text) => text === "-not" || text === "!");
  if (negation < 0) return texts.includes("-and") ? {} : { otherwise: tested[0] };
  const earlier = parts.slice(0, negation).filter(({ kind }) => kind === "group").length;
  return texts.includes("-or") ? {} : { now: tested[earlier] };
}

/** Which of a listing's items a condition picks cannot be known. */
function forgetListings({ variables, tracer }: ScriptState): void {
  tracer.budget.step(0, variables.size >> 6);
  for (const [name, [value = ""]] of variables) {
    if (searchIndex(value) !== undefined) variables.set(name, [UNKNOWN]);
  }
}

/** Conditions and blocks in turn. A test of a path tells the block after it, or the `else`. */
function followKeyword(words: ParsedCommand, shell: ScriptState): Values {
  const { position } = shell;
  let loop: [string, Values] = ["", [""]];
  let absent: Absent = {};
  return words.flat().flatMap((part) => {
    shell.position = position;
    if (part.kind === "group") {
      const [variable, keyword, ...items] = part.body[0]?.commands[0] ?? [];
      if (variable?.[0]?.kind === "variable" && bareText(keyword)?.toLowerCase() === "in") {
        shell.position = { ...position, stdout: "captured" };
        const isFiltered = part.body[0].commands.length > 1;
        const values = followCommand(items, undefined, shell);
        loop = [variable[0].name, isFiltered ? [UNKNOWN] : values];
        return [];
      }
      shell.tested = [];
      shell.follow(part.body, "group");
      if (shell.tested.length === 0) forgetListings(shell);
      absent = absentAfter(part.body[0]?.commands[0] ?? [], shell.tested);
    }
    if (part.kind !== "block") return [];
    if (absent.now && isKnown(absent.now)) shell.position = { ...position, ifAbsent: [absent.now] };
    absent = { now: absent.otherwise };
    return forEach(...loop, shell, () => shell.follow(part.body, "block"));
  });
}
