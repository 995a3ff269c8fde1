// Web fonts: a WOFF or WOFF2 file in, the TrueType or OpenType file that it packs out.
import { inflateSync } from 'node:zlib';
import { assemble, type Table, tagOf, viewOf } from '../../scene/text/sfnt.js';
import { LIMITS } from '../limits.js';

/** Byte offsets in WOFF's header, and in an entry of its directory. */
const Header = { signature: 4, tableCount: 12, bytes: 44 } as const;
const Entry = { offset: 4, storedLength: 8, length: 12, bytes: 20 } as const;

/** Any other file is given back as it is. */
export async function unpacked(file: Uint8Array): Promise<Uint8Array> {
  try {
    if (tagOf(file) === 'wOF2') return await (await import('woff2-encoder/decompress')).default(file);
    return tagOf(file) === 'wOFF' ? inflated(file) : file;
  } catch (cause) {
    throw new Error('it is a damaged WOFF file', { cause });
  }
}

function inflated(file: Uint8Array): Uint8Array {
  let room = LIMITS.fileBytes;
  const tables = Array.from({ length: viewOf(file).getUint16(Header.tableCount) }, (_, index): Table => {
    const entry = file.subarray(Header.bytes + Entry.bytes * index);
    const field = (offset: number): number => viewOf(entry).getUint32(offset);
    const stored = file.subarray(field(Entry.offset)).subarray(0, field(Entry.storedLength));
    const length = field(Entry.length);
    if ((room -= length) < 0) throw new RangeError(`it unpacks to more than ${LIMITS.fileBytes} bytes`);
    return {
      tag: tagOf(entry),
      data: stored.length === length ? stored : inflateSync(stored, { maxOutputLength: length }),
    };
  });
  return assemble(tagOf(file.subarray(Header.signature)), tables);
}
