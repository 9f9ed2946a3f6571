// Today's redaction, for entries that an earlier release stored. No entry is lost.
import { readBytes, stat, writeAtomic } from "../platform/files.ts";
import { redact } from "../secrets/redact.ts";
import { withoutFileContents, withoutSecretFindings } from "./file_contents.ts";
import { parseEntry } from "./read.ts";

function redactLine(line: string): string {
  if (!parseEntry(line)) return redact(line);
  return JSON.stringify(JSON.parse(line), (key, value) => {
    if (typeof value !== "string") return value;
    if (key === "command") return redact(withoutFileContents(value));
    return key === "text" || key === "message" ? redact(withoutSecretFindings(value)) : value;
  });
}

/** Drops what lies before `start`. */
export function redactSegment(path: string, start: number = 0): void {
  const bytes = readBytes(path);
  if (!bytes) return;
  const text = new TextDecoder().decode(bytes.subarray(start));
  const redacted = text.split("\n").map(redactLine).join("\n");
  if (redacted === text && start === 0) return;
  const draft = `${path}.redacted`;
  writeAtomic(draft, redacted);
  // Other hooks may have added lines meanwhile.
  if (stat(path)?.size !== bytes.length) {
    Deno.writeFileSync(draft, Deno.readFileSync(path).subarray(bytes.length), { append: true });
  }
  Deno.renameSync(draft, path);
}
