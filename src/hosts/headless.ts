import { readText, stat } from "../platform/files.ts";

const MAX_DEPTH = 3;

/**
 * Whether the host that started this hook was given its prompt by an option or a pipe. Where the
 * payload does not say, only Linux tells.
 */
export function hasHeadlessParent(program: string): boolean {
  for (let pid = Deno.ppid, depth = 0; pid > 1 && depth < MAX_DEPTH; depth++) {
    const words = processFile(pid, "cmdline").split("\0");
    const names = words.filter((word) => !word.startsWith("-")).slice(0, 2);
    if (names.some((word) => word.split("/").at(-1)?.replace(/\.js$/, "") === program)) {
      return words.some((word) => /^(-p|--prompt(=.*)?)$/s.test(word)) ||
        !stat(`/proc/${pid}/fd/0`)?.isCharDevice;
    }
    pid = Number(processFile(pid, "status").match(/^PPid:\s*(\d+)/m)?.[1]);
  }
  return false;
}

const processFile = (pid: number, name: string): string => readText(`/proc/${pid}/${name}`) ?? "";
