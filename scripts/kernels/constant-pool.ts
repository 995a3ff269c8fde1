// V8 rebuilds a vector literal from scalars each time that it is used, but keeps a loaded value in a register. So each
// literal in the module's text becomes a load from a pool, made ahead of the loop that uses it.

const VECTOR_LITERAL = /\(v128\.const i32x4 (\w+) (\w+) (\w+) (\w+)\)/g;
/** With more than this many constants held across a loop, its variables would be spilled. */
const MOST_HOISTED = 16;

const depthOf = (line: string): number => line.search(/\S/);

class Pool {
  readonly words: number[] = [];
  private readonly addresses = new Map<string, number>();

  constructor(private readonly start: number) {}

  /** Rewrites a line's literals by their addresses. Zero stays, as it takes one instruction to make. */
  rewrite(line: string, use: (address: number) => string): string {
    return line.replace(VECTOR_LITERAL, (literal, ...groups: string[]) => {
      const lanes = groups.slice(0, 4).map(Number);
      if (lanes.every((lane) => lane === 0)) return literal;
      const address = this.addresses.get(literal) ?? this.start + 4 * (this.words.push(...lanes) - 4);
      this.addresses.set(literal, address);
      return use(address);
    });
  }
}

const loadOf = (address: number): string => `(v128.load (i32.const ${address}))`;

/** The lines of the expression that opens at `first`. Binaryen prints one node a line, indented by its depth. */
function expressionAt(lines: readonly string[], first: number): string[] {
  let last = first + 1;
  while (depthOf(lines[last]) > depthOf(lines[first])) last++;
  return lines.slice(first, last + 1);
}

/** Undefined if the loop makes a call, which no register survives, or has too many constants. */
function withConstantsHoisted(loop: readonly string[], pool: Pool, locals: Set<number>): string[] | undefined {
  if (loop.some((line) => line.includes('(call'))) return undefined;
  const used = new Set<number>();
  const body = loop.map((line) =>
    pool.rewrite(line, (address) => `(local.get $constant${(used.add(address), address)})`),
  );
  if (used.size > MOST_HOISTED) return undefined;
  if (used.size === 0) return body;
  for (const address of used) locals.add(address);
  const loads = [...used].map((address) => `(local.set $constant${address} ${loadOf(address)})`);
  const margin = ' '.repeat(depthOf(loop[0]));
  const result = /\(result \w+\)/.exec(loop[0])?.[0] ?? '';
  return [
    `(block ${result}`,
    ...loads.map((load) => ` ${load}`),
    ...body.map((line) => ` ${line.slice(margin.length)}`),
    ')',
  ].map((line) => margin + line);
}

function rewriteFunction([header, ...lines]: readonly string[], pool: Pool): string[] {
  const locals = new Set<number>();
  const body: string[] = [];
  for (let at = 0; at < lines.length;) {
    const loop = /^ +\(loop\b/.test(lines[at]) ? expressionAt(lines, at) : [];
    const hoisted = loop.length > 0 ? withConstantsHoisted(loop, pool, locals) : undefined;
    body.push(...(hoisted ?? [pool.rewrite(lines[at], loadOf)]));
    at += hoisted ? loop.length : 1;
  }
  return [header, ...[...locals].map((address) => `  (local $constant${address} v128)`), ...body];
}

export function poolVectorConstants(text: string, start: number, end: number): string {
  const pool = new Pool(start);
  const rewritten = text.replace(/^ \(func [^]*?^ \)$/gm, (func) => rewriteFunction(func.split('\n'), pool).join('\n'));
  if (start + 4 * pool.words.length > end) throw new Error('The vector constants do not fit in their pool');
  const bytes = Buffer.from(Uint32Array.from(pool.words).buffer).toString('hex').replace(/../g, '\\$&');
  return `${rewritten.slice(0, rewritten.lastIndexOf(')'))} (data (i32.const ${start}) "${bytes}"))`;
}
