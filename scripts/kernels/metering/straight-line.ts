// The static counts of one straight-line block, and the code that adds them to the meter.
import { Meter, meterAddress } from '../../../src/gpgpu-sim/timing/meter-block.js';
import type { Unit } from './instruction-set.js';

/** An instruction, as the source of a value. */
export interface Issued {
  readonly unit: Unit;
}

/** Adds to two neighbouring counters at once. */
function addTo(first: Meter, low: number, high: number): string {
  if (low === 0 && high === 0) return '';
  const at = `(i32.const ${meterAddress(first)})`;
  return `(i64.store ${at} (i64.add (i64.load ${at}) (i64.const ${high * 2 ** 32 + low})))`;
}

export class StraightLine {
  private readonly counts: Record<Unit, number> = { scalar: 0, vector: 0, memory: 0, branch: 0 };
  private pairs = 0;
  private divides = 0;
  /** The latest instruction, if its second phase is still free. */
  private unpaired: Issued | undefined;

  /** Two neighbours make a dual-phase pair if they use different units, and the second does not need the first. */
  issue(unit: Unit, divides: boolean, operands: readonly (Issued | undefined)[]): Issued {
    const { unpaired } = this;
    const instruction = { unit };
    const pairs = unpaired !== undefined && unpaired.unit !== unit && !operands.includes(unpaired);
    this.unpaired = pairs ? undefined : instruction;
    this.counts[unit]++;
    this.pairs += Number(pairs);
    this.divides += Number(divides);
    return instruction;
  }

  toString(): string {
    const { scalar, vector, memory, branch } = this.counts;
    return (
      addTo(Meter.Scalar, scalar, vector) +
      addTo(Meter.Memory, memory, branch) +
      addTo(Meter.Pairs, this.pairs, this.divides)
    );
  }
}
