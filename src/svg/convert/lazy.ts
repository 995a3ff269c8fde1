// For what is costly and seldom needed, such as a tight bounding box.

/** Computes a value when it is first asked for, and only then. */
export function lazy<Value>(compute: () => Value): () => Value {
  let known: { readonly value: Value } | undefined;
  return () => (known ??= { value: compute() }).value;
}
