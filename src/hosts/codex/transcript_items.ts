// The finished items of a Codex rollout: commands, patches and calls to other tools.
import { asNumber, asObject, asString, type JsonObject, parseJson } from "../../platform/json.ts";
import { resolve } from "../../platform/paths.ts";
import type { Ending, StepDetail } from "../record.ts";
import type { RawRow } from "../transcript_file.ts";
import { fileDiff, folderOr, textOf } from "../transcript_parts.ts";
import { scriptOf } from "./transcript_calls.ts";

const OUTPUT = /, ?"(?:stdout|aggregated_output)":/;

/** A long row of a finished command, parsed only as far as its output. Any other row is whole. */
export function withoutOutput(raw: RawRow): JsonObject {
  const cut = raw.isLong ? raw.head.search(OUTPUT) : -1;
  const row = asObject(cut > 0 && parseJson(`${raw.head.slice(0, cut)}}}}`));
  const { command, cwd } = itemOf(row);
  return command && cwd && row.timestamp ? row : raw.parsed();
}

export function itemOf(row: JsonObject): JsonObject {
  const payload = asObject(row.payload);
  // Before there were items, some rollouts kept an event with the same fields.
  const { type, call_id: id, success } = payload;
  if (type === "exec_command_end") return { ...payload, type: "CommandExecution", id };
  if (type !== "patch_apply_end") return asObject(payload.item);
  return { ...payload, type: "FileChange", id, ...success === false && { status: "failed" } };
}

export function stepOfItem(
  item: JsonObject,
  raw: RawRow,
  sessionFolder: string,
): StepDetail | undefined {
  switch (item.type) {
    case "CommandExecution": {
      const cwd = folderOr(pathFromUrl(asString(item.cwd)), sessionFolder);
      const result = () => {
        const whole = itemOf(raw.parsed());
        return { ending: endingOf(whole), output: asString(whole.aggregated_output) ?? "" };
      };
      return { kind: "command", ...scriptOf(item.command, cwd), cwd, result };
    }
    case "FileChange": {
      const paths = Object.entries(asObject(item.changes))
        .flatMap(([path, change]) => [path, asString(asObject(change).move_path) ?? []].flat())
        .map((path) => resolve(sessionFolder, path));
      const tookEffect = item.status !== "failed" && item.status !== "declined";
      const diff = () =>
        Object.entries(asObject(item.changes)).map(([path, change]) => {
          const { type, content, unified_diff } = asObject(change);
          const kind = type === "add" || type === "delete" ? type : "update";
          const text = asString(content ?? unified_diff) ?? "";
          return fileDiff(resolve(sessionFolder, path), kind, text);
        }).join("");
      return { kind: "edit", paths, tookEffect: () => tookEffect, diff };
    }
    case "McpToolCall":
    case "DynamicToolCall":
      return {
        kind: "tool",
        name: [item.server, item.tool].filter(Boolean).join("__"),
        input: JSON.stringify(item.arguments ?? {}),
        result: () => textOf(asObject(item.result).content),
      };
    default:
      // A command under a name that is not known here may have run anything.
      return item.command === undefined ? undefined : { kind: "gap" };
  }
}

function endingOf(item: JsonObject): Ending {
  const code = asNumber(item.exit_code);
  if (item.status === "declined" || (code === undefined && item.status === "failed")) {
    return "denied";
  }
  // A command that Codex itself ends is given -1.
  return code === undefined || code < 0 ? "unknown" : code;
}

function pathFromUrl(url: string | undefined): string | undefined {
  const path = url?.replace(/^file:\/\/(?:\/(?=[A-Za-z]:))?/, "");
  try {
    return path !== url && path?.includes("%") ? decodeURIComponent(path) : path;
  } catch {
    return path;
  }
}
