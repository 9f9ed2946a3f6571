import { basename, normalize } from "./paths.ts";

export const VERSION = "0.2.0";

/** The command that starts this same program: the binary, or Deno and the script. */
export function selfCommand(): [program: string, ...args: string[]] {
  const program = normalize(Deno.execPath());
  if (!/^deno(\.exe)?$/i.test(basename(program))) return [program];
  return [program, "run", "--allow-all", Deno.mainModule];
}
