// The beginning or the end of a file that may be far too big to load.
import { stat } from "./files.ts";

function readPart(path: string, maxBytes: number, end: "head" | "tail"): string | undefined {
  const info = stat(path);
  if (!info?.isFile) return undefined;
  const bytes = new Uint8Array(Math.min(maxBytes, info.size));
  let file: Deno.FsFile | undefined;
  try {
    file = Deno.openSync(path);
    if (end === "tail") file.seekSync(info.size - bytes.length, Deno.SeekMode.Start);
    return new TextDecoder().decode(bytes.subarray(0, file.readSync(bytes) ?? 0));
  } catch {
    return undefined;
  } finally {
    file?.close();
  }
}

export function readHead(path: string, maxBytes: number): string | undefined {
  return readPart(path, maxBytes, "head");
}

export function readTail(path: string, maxBytes: number): string | undefined {
  return readPart(path, maxBytes, "tail");
}
