export const DENO_CONFIGS = ["deno.json", "deno.jsonc"];

/** `deno check` downloads npm packages despite --cached-only. Nothing can listen on port 0. */
const NO_PROXY_THERE = "http://127.0.0.1:0";
const proxies = ["HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"].map((
  name,
) => [name, NO_PROXY_THERE]);

export const denoProgram = {
  program: "deno",
  standard: true,
  env: {
    ...Object.fromEntries(proxies),
    NO_PROXY: "",
    no_proxy: "",
    DENO_NO_UPDATE_CHECK: "1",
    RUST_BACKTRACE: "0",
  },
};
