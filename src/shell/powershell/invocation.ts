// `pwsh -Command …`, `-EncodedCommand …`, and a script on its input.
import type { CodeFollower, Interpreter } from "../state.ts";
import { followPowerShell } from "./script.ts";

const VALUED = /^-(ex\w*|ep|w\w*|config\w*|[io]\w*format)$/i;

export const follow: CodeFollower = (run, position, tracer) => {
  const source = sourceOf(run);
  if (source) followPowerShell(source, run.cwd, position, tracer);
};

function sourceOf({ argv, stdin }: Interpreter): string | undefined {
  for (let i = 1; i < argv.length; i++) {
    const option = argv[i].toLowerCase();
    if (option === "-" || argv[i + 1] === "-") break;
    if (option[0] !== "-") return argv.slice(i).join(" ");
    if ("-command".startsWith(option)) return argv.slice(i + 1).join(" ");
    if ("-file".startsWith(option)) return undefined;
    if ("-encodedcommand".startsWith(option) || option === "-ec") return decoded(argv[i + 1] ?? "");
    if (VALUED.test(option)) i++;
  }
  return stdin;
}

function decoded(base64: string): string | undefined {
  try {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    return new TextDecoder("utf-16le").decode(bytes);
  } catch {
    return undefined; // PowerShell would refuse it too
  }
}
