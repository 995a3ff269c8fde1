// `tables.h`: the numbers that the hand-written C needs, taken from where the renderer keeps them.

import { PIXEL_FORMATS } from '../../driver/pixel-format.js';
import { MAX_REGION_SIDE } from '../../driver/renderer.js';
import { COORDS_PER_SEGMENT } from '../../geometry/path-data.js';
import { MISALIGNED_POINTER, NULL_POINTER, WIRE_FUNCTIONS } from '../../remote/wire/functions.js';
import { Kind, PROTOCOL_VERSION } from '../../remote/wire/messages.js';
import { COORD_BYTES } from '../../vg-api/objects/path-storage.js';
import { GENERATED, hex, PRIVATE_SIGNATURES } from './headers.js';

export function tablesHeader(): string {
  const constants = {
    PROTOCOL_VERSION,
    KIND_HELLO: Kind.Hello,
    KIND_CALLS: Kind.Calls,
    KIND_ASK: Kind.Ask,
    KIND_PRESENT: Kind.Present,
    KIND_SYNC: Kind.Sync,
    NULL_POINTER,
    MISALIGNED_POINTER,
    MAX_SURFACE_SIDE: MAX_REGION_SIDE,
    ...Object.fromEntries(WIRE_FUNCTIONS.map(({ name, id }) => [`ID_${name}`, id])),
  };
  const arrays = {
    COORD_BYTES,
    COORDS_PER_SEGMENT: Array.from(COORDS_PER_SEGMENT),
    BITS_PER_PIXEL: PIXEL_FORMATS.map(({ code, bitsPerPixel }) => `[${code}] = ${bitsPerPixel}`),
  };
  return [
    `${GENERATED}\n#pragma once\n\n#include <VG/vgext.h>\n`,
    ...Object.entries(constants).map(([name, value]) => `#define ${name} ${hex(value)}`),
    ...Object.entries(arrays).map(([name, values]) => `static const uint8_t ${name}[] = {${values.join(', ')}};`),
    'typedef VGHandle VGSurfaceQVG, VGContextQVG;',
    ...PRIVATE_SIGNATURES.map(({ prototype }) => `${prototype};`),
    '',
  ].join('\n');
}
