// The container of an OpenType file, read a table at a time, so that choosing among fonts never reads one whole.

/** Gives fewer bytes at the end of the file. */
export type ReadBytes = (offset: number, length: number) => Uint8Array;

export interface Table {
  readonly tag: string;
  readonly data: Uint8Array;
}

const HEADER_BYTES = 12;
const Record = { offset: 8, length: 12, bytes: 16 } as const;
const SIGNATURES = new Set(['\0\x01\0\0', 'OTTO', 'true']);

export const viewOf = ({ buffer, byteOffset, length }: Uint8Array): DataView =>
  new DataView(buffer, byteOffset, length);
export const tagOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, 4));

/** Where each face of the file starts. */
export function faceOffsets(read: ReadBytes): number[] {
  const header = read(0, HEADER_BYTES);
  const tag = tagOf(header);
  if (SIGNATURES.has(tag)) return [0];
  if (tag.startsWith('wOF'))
    throw new Error('it is a WOFF file, which must first be converted to TrueType or OpenType');
  if (tag !== 'ttcf') throw new Error('it is not a TrueType or OpenType font');
  const offsets = viewOf(read(HEADER_BYTES, 4 * viewOf(header).getUint32(8)));
  return Array.from({ length: offsets.byteLength >> 2 }, (_, face) => offsets.getUint32(4 * face));
}

/** A font file that has only these tables of the face at `start`. */
export function excerpt(read: ReadBytes, start: number, tags: readonly string[]): Uint8Array {
  return assemble(tagOf(read(start, HEADER_BYTES)), tablesOf(read, start, tags));
}

/** The directory of the face at `start`. Each record begins with its table's tag. */
export function recordsOf(read: ReadBytes, start: number): Uint8Array[] {
  const bytes = Record.bytes * viewOf(read(start, HEADER_BYTES)).getUint16(4);
  const directory = read(start + HEADER_BYTES, bytes);
  if (directory.length < bytes) throw new Error('it is cut short');
  const records: Uint8Array[] = [];
  for (let at = 0; at < bytes; at += Record.bytes) records.push(directory.subarray(at, at + Record.bytes));
  return records;
}

/** Those of these tables that the face at `start` has. */
export function tablesOf(read: ReadBytes, start: number, tags: readonly string[]): Table[] {
  const wanted = recordsOf(read, start).filter((record) => tags.includes(tagOf(record)));
  return wanted.map((record) => {
    const length = viewOf(record).getUint32(Record.length);
    const data = read(viewOf(record).getUint32(Record.offset), length);
    if (data.length < length) throw new Error('it is cut short');
    return { tag: tagOf(record), data };
  });
}

/** A font file of one face. The tables are in the order of their tags. */
export function assemble(signature: string, tables: readonly Table[]): Uint8Array {
  let end = HEADER_BYTES + Record.bytes * tables.length;
  const file = new Uint8Array(tables.reduce((sum, { data }) => sum + data.length, end));
  const view = viewOf(file);
  const encoder = new TextEncoder();
  file.set(encoder.encode(signature));
  view.setUint16(4, tables.length);
  for (const [index, { tag, data }] of tables.entries()) {
    const at = HEADER_BYTES + Record.bytes * index;
    file.set(encoder.encode(tag), at);
    view.setUint32(at + Record.offset, end);
    view.setUint32(at + Record.length, data.length);
    file.set(data, end);
    end += data.length;
  }
  return file;
}
