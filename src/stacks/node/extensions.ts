export const TYPESCRIPT = [".ts", ".tsx", ".mts", ".cts"];
export const SCRIPTS = [...TYPESCRIPT, ".js", ".jsx", ".mjs", ".cjs"];
export const COMPONENTS = [".vue", ".svelte", ".astro"];

export const withoutEnding = (path: string): string => path.replace(/(\.d)?\.[cm]?[jt]sx?$/, "");
