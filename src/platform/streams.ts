import { concatUint8Arrays } from "uint8array-extras";

export function writeAll(stream: { writeSync(bytes: Uint8Array): number }, text: string): void {
  let rest = new TextEncoder().encode(text);
  while (rest.length > 0) rest = rest.subarray(stream.writeSync(rest));
}

/** All of standard input. Past `maxBytes` it throws, without waiting for the rest. */
export function readStandardInput(maxBytes: number): string {
  const chunks: Uint8Array[] = [];
  const buffer = new Uint8Array(64 << 10);
  for (let total = 0, size; (size = Deno.stdin.readSync(buffer));) {
    total += size;
    if (total > maxBytes) throw new Error(`the input is larger than ${maxBytes >> 20} MB`);
    chunks.push(buffer.slice(0, size));
  }
  return new TextDecoder().decode(concatUint8Arrays(chunks));
}
