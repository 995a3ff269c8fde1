// V8 rebuilds a vector literal from scalars each time that it is used, even inside a loop, but keeps a loaded value in a
// register. So every literal in the module's text becomes a load from a pool, made where the source has the literal.

const VECTOR_LITERAL = /\(v128\.const i32x4 (\w+) (\w+) (\w+) (\w+)\)/g;

export function poolVectorConstants(text: string, start: number, end: number): string {
  const addresses = new Map<string, number>();
  const words: number[] = [];
  const rewritten = text.replace(VECTOR_LITERAL, (literal, ...groups: string[]) => {
    const lanes = groups.slice(0, 4).map(Number);
    // Zero takes one instruction to make.
    if (lanes.every((lane) => lane === 0)) return literal;
    const address = addresses.get(literal) ?? start + 4 * (words.push(...lanes) - 4);
    addresses.set(literal, address);
    return `(v128.load (i32.const ${address}))`;
  });
  if (start + 4 * words.length > end) throw new Error(`${addresses.size} vector constants do not fit in their pool`);
  const bytes = Buffer.from(Uint32Array.from(words).buffer).toString('hex').replace(/../g, '\\$&');
  return `${rewritten.slice(0, rewritten.lastIndexOf(')'))} (data (i32.const ${start}) "${bytes}"))`;
}
