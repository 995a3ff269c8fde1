// What each WebAssembly instruction is to the simulated machine. One that is not listed here fails the build.
import { Access } from '../../../src/gpgpu-sim/timing/meter-block.js';

/** The part of a core that executes an instruction. */
export type Unit = 'scalar' | 'vector' | 'memory' | 'branch';

/** A thread has 128 registers, and instructions have immediate operands, so these cost nothing. */
const FREE = /^(local\.(get|set|tee)|global\.get|\w+\.const|drop|nop|unreachable)$/;
const BRANCH = /^(br|br_if|br_table|if|return|call)$/;
const MEMORY = /^(?<type>[ifv]\d+)\.(?:atomic\.)?(?<verb>load|store|rmw)(?<bits>\d*)(?:x(?<lanes>\d+))?/;
const BULK = /^memory\.(copy|fill)$/;
const VECTOR = /^(v128|[if]\d+x\d+)\.\w+$/;
const SCALAR = /^(select|[if](32|64)\.\w+)$/;

const ACCESS_OF_VERB: Record<string, Access> = { load: Access.Load, store: Access.Store, rmw: Access.Update };

/** Undefined for an instruction that takes no issue slot. */
export function unitOf(opcode: string): Unit | undefined {
  if (FREE.test(opcode)) return undefined;
  if (BRANCH.test(opcode)) return 'branch';
  if (MEMORY.test(opcode) || isBulk(opcode)) return 'memory';
  if (VECTOR.test(opcode)) return 'vector';
  if (SCALAR.test(opcode)) return 'scalar';
  throw new Error(`The simulated machine has no instruction '${opcode}'`);
}

export function isBulk(opcode: string): boolean {
  return BULK.test(opcode);
}

export function isDivide(opcode: string): boolean {
  return /\.(div|rem|sqrt)/.test(opcode);
}

/** What a load, store or atomic update does at the address that is its first operand. */
export function accessOf(opcode: string): { access: Access; bytes: number } | undefined {
  const groups = MEMORY.exec(opcode)?.groups as Record<string, string | undefined> | undefined;
  if (groups === undefined) return undefined;
  const { type = '', verb = '', bits, lanes = 1 } = groups;
  return { access: ACCESS_OF_VERB[verb], bytes: (Number(bits || type.slice(1)) * Number(lanes)) / 8 };
}
