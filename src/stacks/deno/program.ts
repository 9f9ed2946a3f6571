import type { Folder } from "../folder.ts";

export const DENO_CONFIGS = ["deno.json", "deno.jsonc"];

export const setting = (folder: Folder, key: string): unknown =>
  folder.value(folder.find(DENO_CONFIGS) ?? "", key);

/** `deno check` downloads npm packages despite --cached-only. Nothing can listen on port 0. */
const NO_PROXY_THERE = "http://127.0.0.1:0";
const PROXIES = ["HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"];

export const denoProgram = {
  program: "deno",
  standard: true,
  env: {
    ...Object.fromEntries(PROXIES.map((name) => [name, NO_PROXY_THERE])),
    NO_PROXY: "",
    no_proxy: "",
    DENO_NO_UPDATE_CHECK: "1",
    RUST_BACKTRACE: "0",
  },
};
