export const escapeGlob = (path: string): string => path.replace(/[\\*?[\]{}()!+@|]/g, "\\$&");

/** A pattern as in `.gitignore`, made absolute. One with no slash inside matches at any depth. */
export function anchorPattern(pattern: string, folder: string): string {
  const bare = pattern.replace(/\/$/, "");
  if (/^(~\/|[A-Za-z]:\/)/.test(bare)) return bare;
  const base = escapeGlob(folder).replace(/\/$/, "");
  return bare.includes("/") ? `${base}/${bare.replace(/^\.?\//, "")}` : `${base}/**/${bare}`;
}
