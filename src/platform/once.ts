/** `compute` runs at the first call, if there is one. */
export function once<T>(compute: () => T): () => T {
  let known: [T] | undefined;
  return () => (known ??= [compute()])[0];
}

/** `compute` runs once for each key. Past `most` keys, all are forgotten. */
export function remembered<Key, T>(compute: (key: Key) => T, most = Infinity): (key: Key) => T {
  const known = new Map<Key, T>();
  return (key) => {
    if (known.size > most) known.clear();
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key)!;
  };
}
