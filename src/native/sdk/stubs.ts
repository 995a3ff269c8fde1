// The table of signatures in, the C source of every OpenVG function out. A stub writes its call with native/src/call.h.
// The renderer alone judges a call. A stub only decides whether it must wait for the verdict.

import { Field, WIRE_FUNCTIONS, type WireFunction } from '../../remote/wire/functions.js';
import type { PointerRule } from '../../vg-api/c/lengths.js';
import type { CParameter } from '../../vg-api/c/signature.js';
import { MAX_KERNEL_SIZE, MAX_SEPARABLE_KERNEL_SIZE } from '../../vg-api/parameters/limits.js';
import { GENERATED } from './headers.js';

/** Programs make these for every shape, and whether one can be made depends on the arguments alone. */
const CHEAP_CREATORS = ['vgCreatePath', 'vgCreatePaint'];

/** What a VGU shape is sure to succeed with, by argument. For anything else, the stub asks. */
const SAFE_SHAPE_ARGUMENTS: Readonly<Record<string, string | undefined>> = {
  path: 'can_append_to(path)',
  points: 'is_aligned(points, sizeof *points)',
  count: 'count > 0',
  width: 'width > 0',
  height: 'height > 0',
  angleExtent: 'angleExtent >= -720 && angleExtent <= 720',
  arcType: 'arcType >= VGU_ARC_OPEN && arcType <= VGU_ARC_PIE',
};

/** Keeps the library's note of a path in step with the renderer. */
const PATH_NOTES: Readonly<Record<string, string | undefined>> = {
  vgCreatePath: 'object->datatype = datatype, object->capabilities = capabilities',
  vgClearPath: 'object->capabilities = capabilities, object->modified.coords = 0',
  vgRemovePathCapabilities: 'object->capabilities &= ~capabilities',
};

/** The result without a context or a renderer, where that is not 0. */
function failureOf({ name, returns }: WireFunction): string {
  if (returns === 'VGUErrorCode') return 'VGU_BAD_HANDLE_ERROR';
  return { vgGetError: 'VG_NO_CONTEXT_ERROR', vgPathLength: '-1' }[name] ?? '0';
}

function hasParameter({ parameters }: WireFunction, wanted: string): boolean {
  return parameters.some(({ name }) => name === wanted);
}

/** A C expression. */
function mustWait(fn: WireFunction): string {
  if (CHEAP_CREATORS.includes(fn.name)) return 'is_new';
  if (fn.returns === 'VGUErrorCode' && hasParameter(fn, 'path')) {
    return `!(${fn.parameters.flatMap(({ name }) => SAFE_SHAPE_ARGUMENTS[name] ?? []).join(' && ')})`;
  }
  return String(fn.returns !== 'void' || fn.fields.includes(Field.Output) || fn.name === 'vgFinish');
}

function putPointer(fn: WireFunction, { name, role }: CParameter, rule: PointerRule): string {
  const put = role === 'input' ? 'put_input' : 'put_output';
  const putArray = (count: string): string => `${put}(${name}, ${count}, sizeof *${name});`;
  switch (rule.kind) {
    case 'fixed':
      return putArray(String(rule.elements));
    case 'counted':
      return putArray(`(int64_t)${rule.count} * ${rule.times}`);
    case 'product': {
      // A kernel that is too large will be refused, and need not be in the caller's memory.
      const most = rule.factors.length > 1 ? MAX_KERNEL_SIZE : MAX_SEPARABLE_KERNEL_SIZE;
      return putArray(rule.factors.map((side) => `((VGuint)${side} <= ${most} ? ${side} : 0)`).join(' * '));
    }
    case 'coords': {
      const count = fn.parameters.find(({ role }) => role === 'count')?.name ?? '';
      return `put_coords(${name}, count_coords(${rule.segments}, ${count}), ${rule.path});`;
    }
    case 'storedCoords':
      return `put_coords(${name}, stored, ${rule.path});`;
    case 'pixels':
      return `${rule.stride} = ${put}_pixels(${name}, ${rule.stride}, ${rule.format}, ${rule.width}, ${rule.height});`;
  }
}

function putArguments(fn: WireFunction): string[] {
  return fn.parameters.map((parameter, i) => {
    if (parameter.pointer) return putPointer(fn, parameter, parameter.pointer);
    const put = fn.fields[i] === Field.Float ? 'put_float' : fn.fields[i] === Field.Handle ? 'put_handle' : 'link_word';
    return `${put}(${parameter.name});`;
  });
}

/** What must be known before the call starts. */
function preparations(fn: WireFunction): string[] {
  const rule = fn.parameters.at(-1)?.pointer;
  if (rule?.kind === 'storedCoords') {
    return [`const VGint stored = count_stored_coords(${rule.path}, ${rule.start}, ${rule.count});`];
  }
  if (!CHEAP_CREATORS.includes(fn.name)) return [];
  const deciding = fn.parameters.filter(({ name }) => !name.endsWith('Hint'));
  const words = deciding.map(({ name, type }) => (type === 'VGfloat' ? `bits_of(${name})` : name));
  return [
    'static Precedents known;',
    `const Precedent precedent = {{${words.join(', ') || '0'}}};`,
    'const bool is_new = !has_precedent(&known, &precedent);',
  ];
}

function ending(fn: WireFunction): string[] {
  const { name, returns } = fn;
  const note = PATH_NOTES[name];
  const noting = note ? ['Object *object = own_object(path, ID_vgDestroyPath);', `if (object) ${note};`] : [];
  if (fn.creates) {
    const kind = returns.slice('VG'.length);
    const made = kind.toLowerCase();
    return [
      `const ${returns} ${made} = end_creating_call(ID_vgDestroy${kind});`,
      ...(CHEAP_CREATORS.includes(name) ? [`if (${made} && is_new) add_precedent(&known, &precedent);`] : []),
      ...noting,
      `return ${made};`,
    ];
  }
  if (returns === 'void') return ['end_call(0);', ...noting, ...(name === 'vgFlush' ? ['link_flush();'] : [])];
  if (returns.endsWith('*')) return ['return end_string_call();'];
  return [`return ${fn.result === Field.Float ? 'end_float_call' : 'end_call'}(${failureOf(fn)});`];
}

function statementsOf(fn: WireFunction): string[] {
  const needsNoContext = fn.returns === 'VGUErrorCode' && !hasParameter(fn, 'path');
  const opening = [
    'LOCKED;',
    ...(needsNoContext ? ['AS_LIBRARY;'] : []),
    `if (!can_call()) return${fn.returns === 'void' ? '' : ` ${failureOf(fn)}`};`,
  ];
  if (fn.destroys) return [...opening, `destroy_handle(${fn.parameters[0].name}, ID_${fn.name});`];
  const start = `begin_call(ID_${fn.name}, ${mustWait(fn)});`;
  return [...opening, ...preparations(fn), start, ...putArguments(fn), ...ending(fn)];
}

export function stubsSource(): string {
  const stubs = WIRE_FUNCTIONS.map((fn) => `${fn.prototype} {\n  ${statementsOf(fn).join('\n  ')}\n}\n`);
  return [`${GENERATED}\n#include "call.h"\n`, ...stubs].join('\n');
}
