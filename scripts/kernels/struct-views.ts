// Derives the host's view of each struct in a `layouts` folder, so that a layout is written once.
import * as AS from 'assemblyscript';

const ARRAY_OF_TYPE: Record<string, string | undefined> = {
  u8: 'u8',
  bool: 'u8',
  u16: 'u16',
  i16: 'i16',
  u32: 'u32',
  usize: 'u32',
  i32: 'i32',
  f32: 'f32',
  f64: 'f64',
};

/** By the size of an element. */
const INDEX_OF_WORD: Record<number, string> = {
  1: '4 * this.word',
  2: '2 * this.word',
  4: 'this.word',
  8: 'this.word / 2',
};

/** A field whose type is another struct holds its address. */
function arrayOf({ type }: AS.Property): string | undefined {
  return type.isReference ? 'u32' : ARRAY_OF_TYPE[type.toString()];
}

function accessors(field: AS.Property): string {
  const { name, type, memoryOffset } = field;
  const array = arrayOf(field);
  if (array === undefined) return `  static readonly ${name}Offset = ${memoryOffset};\n`;
  const element = `this.${array}[${INDEX_OF_WORD[type.byteSize]} + ${memoryOffset / type.byteSize}]`;
  return `  get ${name}(): number { return ${element}; }\n  set ${name}(value: number) { ${element} = value; }\n`;
}

function viewClass(struct: AS.Class): string {
  const fields = [...(struct.members?.values() ?? [])].flatMap((member) =>
    member instanceof AS.PropertyPrototype && member.isField && member.instance ? [member.instance] : [],
  );
  const bytes = Math.ceil(struct.nextMemoryOffset / 16) * 16;
  // With arrays of its own, a view's accessors are short enough for V8 to inline every time.
  const arrays = new Set(fields.flatMap((field) => arrayOf(field) ?? []));
  return [
    `export class ${struct.name} extends StructView {\n`,
    `  static readonly BYTES = ${bytes};\n`,
    ...[...arrays].map((array) => `  private readonly ${array} = this.memory.${array};\n`),
    ...fields.map(accessors),
    '}\n',
  ].join('');
}

/** Structs that the program borrows from outside `folder` have their views already. */
export function structViews(program: AS.Program, folder: string): string {
  const structs = [...program.elementsByName].flatMap(([path, element]) => {
    if (!(element instanceof AS.ClassPrototype) || !path.startsWith(folder) || !path.includes('/layouts/')) return [];
    return program.resolver.resolveClass(element, null) ?? [];
  });
  return [`import { StructView } from '../../gpgpu-sim/struct-view.js';\n`, ...structs.map(viewClass)].join('\n');
}
