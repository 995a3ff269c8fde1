// The tables of constants and signatures in, the text of the C headers out.

import type { Signature } from '../../vg-api/c/signature.js';
import { SIGNATURES } from '../../vg-api/c/table.js';
import { SHARED_CONTEXTS, SURFACES } from '../../vg-api/c/table/index.js';
import { MACROS } from '../../vg-api/constants.js';
import { ENUMERATIONS } from '../../vg-api/enumerations.js';
import { EXTENSIONS } from '../../vg-api/chapters/queries.js';
import { VGU_ENUMERATIONS } from '../../vg-api/vgu/constants.js';

type Members = Readonly<Record<string, number>>;

export const GENERATED = '/* Written by `queenvg sdk`, from the table of OpenVG functions. */';

/** A C program reaches these through EGL, whose own records they would upset. So the library does not export them. */
export const PRIVATE_SIGNATURES: readonly Signature[] = [...SURFACES, ...SHARED_CONTEXTS];

const HANDLE_TYPES = ['VGPath', 'VGImage', 'VGMaskLayer', 'VGFont', 'VGPaint'];
const VENDORS = ['KHR', 'QVG'];

/** The suffix of an extension's name, or nothing. */
function vendorOf(name: string): string {
  return VENDORS.find((vendor) => name.endsWith(vendor)) ?? '';
}

export function hex(value: number): string {
  return `0x${(value >>> 0).toString(16).toUpperCase()}`;
}

/** The last member makes the type 32 bits wide, and has the name that Khronos gives it. */
function enumeration(type: string, members: [string, number][]): string {
  const prefix = type.startsWith('VGU') ? 'VGU' : 'VG';
  const words = type.slice(prefix.length).replace(/(?<=[a-z])(?=[A-Z])/g, '_');
  const lines = members.map(([name, value]) => `  ${prefix}_${name} = ${hex(value)},\n`);
  return `typedef enum {\n${lines.join('')}  ${prefix}_${words.toUpperCase()}_FORCE_SIZE = VG_MAX_ENUM\n} ${type};\n`;
}

/** An extension's additions to a standard enumeration get a type of their own, such as VGBlendModeKHR. */
function enumerations(table: Readonly<Record<string, Members>>, vendor: string): string[] {
  return Object.entries(table).flatMap(([type, all]) => {
    const members = Object.entries(all).filter(([name]) => vendorOf(name) === vendor);
    return members.length === 0 ? [] : [enumeration(type.endsWith(vendor) ? type : type + vendor, members)];
  });
}

function declarations(belongs: (name: string) => boolean): string[] {
  const chosen = SIGNATURES.filter((signature) => belongs(signature.name) && !PRIVATE_SIGNATURES.includes(signature));
  return chosen.map(({ prototype }) => `VG_API_CALL ${prototype};`);
}

function header(guard: string, include: string, lines: string[]): string {
  const opening = [GENERATED, `#ifndef ${guard}`, `#define ${guard}\n`, `#include <VG/${include}>\n`];
  const inCpp = (text: string): string => `#ifdef __cplusplus\n${text}\n#endif\n`;
  return [...opening, inCpp('extern "C" {'), ...lines, '', inCpp('}'), '#endif\n'].join('\n');
}

/** By their paths in the SDK. */
export function publicHeaders(): Record<string, string> {
  const { INVALID_HANDLE, ...numbers } = MACROS;
  return {
    'include/VG/openvg.h': header('_OPENVG_H', 'vgplatform.h', [
      '#define OPENVG_VERSION_1_0 1\n#define OPENVG_VERSION_1_0_1 1\n#define OPENVG_VERSION_1_1 2',
      ...Object.entries({ ...numbers, MAX_ENUM: MACROS.MAXINT }).map(
        ([name, value]) => `#define VG_${name} ${hex(value)}`,
      ),
      `#define VG_INVALID_HANDLE ((VGHandle)${INVALID_HANDLE})\n`,
      `typedef VGuint VGHandle;\ntypedef VGHandle ${HANDLE_TYPES.join(', ')};\n`,
      ...enumerations(ENUMERATIONS, ''),
      ...declarations((name) => !name.startsWith('vgu') && vendorOf(name) === ''),
    ]),
    'include/VG/vgu.h': header('_VGU_H', 'openvg.h', [
      '#define VGU_VERSION_1_0 1\n#define VGU_VERSION_1_1 2\n',
      ...enumerations(VGU_ENUMERATIONS, ''),
      ...declarations((name) => name.startsWith('vgu')),
    ]),
    'include/VG/vgext.h': header('_VGEXT_H', 'vgu.h', [
      EXTENSIONS.map((name) => `#define ${name} 1\n`).join(''),
      ...VENDORS.flatMap((vendor) => enumerations(ENUMERATIONS, vendor)),
      ...declarations((name) => vendorOf(name) !== ''),
    ]),
  };
}
