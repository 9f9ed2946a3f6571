// Desktop notifications. Text travels as arguments or variables, and never as part of a script.
import { readText, stat } from "./files.ts";
import type { Machine } from "./machine.ts";
import { startDetached } from "./detached.ts";
import { findProgram, run } from "./process.ts";
import { writeAll } from "./streams.ts";

export interface Notice {
  readonly title: string;
  readonly body: string;
}

export interface Notifier {
  readonly program: string;
  readonly args: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
}

const APPLESCRIPT = [
  "on run argv",
  "display notification (item 2 of argv) with title (item 1 of argv)",
  "end run",
];

/** For Windows PowerShell 5.1: later versions cannot load these types. */
export const TOAST_SCRIPT: string = [
  "$ErrorActionPreference = 'Stop'",
  "$manager = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]",
  "$xml = $manager::GetTemplateContent([Windows.UI.Notifications.ToastTemplateType]::ToastText02)",
  "$lines = $xml.GetElementsByTagName('text')",
  "[void]$lines.Item(0).AppendChild($xml.CreateTextNode($env:CLAWBACK_TITLE))",
  "[void]$lines.Item(1).AppendChild($xml.CreateTextNode($env:CLAWBACK_BODY))",
  // A toast shows only under a registered application, and PowerShell always is one.
  "$app = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\\WindowsPowerShell\\v1.0\\powershell.exe'",
  "$manager::CreateToastNotifier($app).Show([Windows.UI.Notifications.ToastNotification]::new($xml))",
].join("; ");

/** Undefined where the user has no desktop on this machine, or no program that reaches it. */
export function desktopNotifier({ title, body }: Notice, machine: Machine): Notifier | undefined {
  const using = (name: string, args: string[], env?: Notifier["env"]) => {
    const program = findProgram(name, machine);
    return program ? { program, args, env } : undefined;
  };
  const isRemote = machine.env("SSH_CONNECTION") !== undefined;
  if (machine.os === "darwin") {
    const script = APPLESCRIPT.flatMap((line) => ["-e", line]);
    return isRemote ? undefined : using("osascript", [...script, "--", title, body]);
  }
  if (machine.os === "windows" || machine.env("WSL_DISTRO_NAME")) {
    const WSLENV = [machine.env("WSLENV"), "CLAWBACK_TITLE:CLAWBACK_BODY"].filter(Boolean).join(
      ":",
    );
    const env = { CLAWBACK_TITLE: title, CLAWBACK_BODY: body, WSLENV };
    const args = ["-NoProfile", "-NonInteractive", "-Command", `& { ${TOAST_SCRIPT} }`];
    return isRemote ? undefined : using("powershell.exe", args, env);
  }
  const hasDesktop = machine.env("DISPLAY") ?? machine.env("WAYLAND_DISPLAY") ??
    (isRemote ? undefined : machine.env("DBUS_SESSION_BUS_ADDRESS"));
  // notify-send reads backslash escapes in the body, and its servers read markup there.
  const plain = body.replace(/[&<>\\]/g, (c) => c === "\\" ? "\\\\" : `&#${c.charCodeAt(0)};`);
  return hasDesktop ? using("notify-send", ["--app-name=Clawback", "--", title, plain]) : undefined;
}

/** Whether the notice can be taken as shown. */
export async function showOnDesktop(notice: Notice, machine: Machine): Promise<boolean> {
  const notifier = desktopNotifier(notice, machine);
  if (!notifier) return false;
  const { program, args, env } = notifier;
  if (machine.os === "windows") {
    // A detached program gets no variables there, and PowerShell does say whether it worked.
    const result = await run(program, args, { env, timeoutMs: 5000 });
    return result.kind === "exited" && result.code === 0;
  }
  // Without the user's permission for Script Editor, osascript shows nothing and reports success.
  return startDetached(program, args, env) && machine.os !== "darwin";
}

/** OSC 9, which many terminals show as a notification, then a bell for the others. */
export function terminalAlert({ title, body }: Notice): string {
  return `\x1b]9;${title}: ${body}\x07\x07`;
}

/** For a host whose hooks have no terminal: on Linux, the one that the host itself writes to. */
export function writeToHostTerminal(text: string): void {
  for (let pid = Deno.ppid, depth = 0; pid > 1 && depth < 3; depth++) {
    const output = `/proc/${pid}/fd/1`;
    if (stat(output)?.isCharDevice) {
      const device = Deno.openSync(output, { write: true });
      try {
        if (device.isTerminal()) writeAll(device, text);
      } finally {
        device.close();
      }
      return;
    }
    pid = Number(readText(`/proc/${pid}/status`)?.match(/^PPid:\s*(\d+)/m)?.[1]);
  }
}
