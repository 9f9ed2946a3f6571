/**
 * Starts a program that outlives us. It holds none of our streams, so the host does not wait.
 * Windows ignores `env`.
 */
export function startDetached(
  program: string,
  args: readonly string[],
  env?: Readonly<Record<string, string>>,
): boolean {
  try {
    if (Deno.build.os === "windows") return startUnseenOnWindows([program, ...args]);
    const streams = { stdin: "null", stdout: "null", stderr: "null" } as const;
    new Deno.Command(program, { args: [...args], env, ...streams }).spawn().unref();
    return true;
  } catch {
    return false;
  }
}

/**
 * Deno ends its children when it exits, unless they are `detached`. But such a child inherits the
 * host's pipes from a compiled program, and has no console, so each of its own would open a window.
 */
function startUnseenOnWindows(words: readonly string[]): boolean {
  const [NEW_PROCESS_GROUP, NO_WINDOW, USE_STD_HANDLES] = [0x200, 0x8000000, 0x100];
  const [P, B] = ["pointer", "buffer"] as const;
  const kernel = Deno.dlopen("kernel32.dll", {
    CreateProcessW: { parameters: [P, B, P, P, "i32", "u32", P, P, B, B], result: "i32" },
  });
  const text = `${windowsCommandLine(words)}\0`;
  const line = Uint16Array.from(text.split(""), (unit) => unit.charCodeAt(0));
  // A STARTUPINFOW with its size and its flags, in which all three streams are null.
  const startup = new Uint32Array(26);
  [startup[0], startup[15]] = [startup.byteLength, USE_STD_HANDLES];
  const [inheritsHandles, flags, started] = [0, NEW_PROCESS_GROUP | NO_WINDOW, new Uint8Array(24)];
  const result = kernel.symbols
    .CreateProcessW(null, line, null, null, inheritsHandles, flags, null, null, startup, started);
  kernel.close();
  return result !== 0;
}

/** A backslash is special only in a run that ends at a quotation mark. */
function windowsCommandLine(words: readonly string[]): string {
  const escaped = (word: string) => word.replace(/(\\*)"/g, '$1$1\\"').replace(/\\+$/, "$&$&");
  return words.map((word) => `"${escaped(word)}"`).join(" ");
}
