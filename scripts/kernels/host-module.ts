// AssemblyScript that runs on the host, as a TypeScript module that holds its binary and describes its exports.
import * as AS from 'assemblyscript';
import type { Compiled } from './compile.js';

const nameOf = (type: AS.TypeNode): string => type.range.toString();

/** As the host sees it: a constant is a global, and every result is a number. */
function declaration(name: string, element: AS.DeclaredElement): string {
  if (!(element instanceof AS.FunctionPrototype)) return `readonly ${name}: { readonly value: number };`;
  const { parameters, returnType } = element.functionTypeNode;
  const typed = parameters.map(({ name, type }) => `${name.text}: ${nameOf(type) === 'bool' ? 'boolean' : 'number'}`);
  return `${name}(${typed.join(', ')}): ${nameOf(returnType) === 'void' ? 'void' : 'number'};`;
}

/** `entry` is the source file's path, without its extension. */
export function hostModuleOf({ binary, program }: Compiled, entry: string): string {
  const exports = [...(program.filesByName.get(entry)?.exports ?? [])].map((named) => `  ${declaration(...named)}\n`);
  return (
    `export interface Exports {\n${exports.join('')}}\n` +
    `export const BINARY_BASE64: string = '${Buffer.from(binary).toString('base64')}';\n`
  );
}
