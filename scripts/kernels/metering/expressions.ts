// WebAssembly's folded text format as nested arrays, and back.

export type Expression = string | Form;
export type Form = [head: string, ...rest: Expression[]];

const TOKEN = /\(;.*?;\)|;;.*|[()]|\$?"(?:[^"\\]|\\.)*"|[^\s()]+/g;

export function parseForm(text: string): Form {
  const open: Expression[][] = [[]];
  for (const [token] of text.matchAll(TOKEN)) {
    if (token === '(') open.push([]);
    else if (token === ')') open[open.length - 2].push(open.pop() as Form);
    else if (!/^\(?;/.test(token)) open[open.length - 1].push(token);
  }
  return open[0][0] as Form;
}

export function print(expression: Expression): string {
  return typeof expression === 'string' ? expression : `(${expression.map(print).join(' ')})`;
}

export function isForm(expression: Expression): expression is Form {
  return typeof expression !== 'string';
}
