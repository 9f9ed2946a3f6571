/** `compute` runs at the first call, if there is one. */
export function once<T>(compute: () => T): () => T {
  let known: [T] | undefined;
  return () => (known ??= [compute()])[0];
}
