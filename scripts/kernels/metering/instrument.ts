// Metering: a module's text in; the same module out, counting the instructions that it executes and checking each address.
import { GMB_END } from '../../../src/gpgpu-sim/memory.js';
import { Access, Meter, meterAddress } from '../../../src/gpgpu-sim/timing/meter-block.js';
import { type Expression, type Form, isForm, parseForm, print } from './expressions.js';
import { accessOf, isBulk, isDivide, unitOf } from './instruction-set.js';
import { type Issued, StraightLine } from './straight-line.js';

const DECLARATIONS = new Set(['export', 'type', 'param', 'result', 'local']);

const read = (word: Meter): string => `(i32.load (i32.const ${meterAddress(word)}))`;
const add = (word: Meter, amount: string): string =>
  `(i32.store (i32.const ${meterAddress(word)}) (i32.add ${read(word)} ${amount}))`;
const checked = (address: string, access: Access): string =>
  `(call $meter.check (local.get ${address}) (i32.const 0) (local.get $bytes) (i32.const ${access}))`;
const BULK_COST = add(Meter.Memory, '(i32.shr_u (local.get $bytes) (i32.const 4))');

const HOST_IMPORT = '(import "meter" "access" (func $meter.access (param i32 i32 i32)))';

/** The host hears only of accesses that are outside the GMB, and beyond the part of its LMB that the kernel has used. */
const SUPPORT = `
(func $meter.check (param $base i32) (param $offset i32) (param $bytes i32) (param $access i32) (result i32)
  (local $at i32) (local $local i32)
  (local.set $at (i32.add (local.get $base) (local.get $offset)))
  (local.set $local (i32.sub (local.get $at) ${read(Meter.Lmb)}))
  (if (i32.and (i32.lt_u (local.get $local) ${read(Meter.LmbUsed)})
               (i32.le_u (i32.add (local.get $local) (local.get $bytes)) ${read(Meter.LmbUsed)}))
    (then (return (local.get $base))))
  (if (i32.lt_u (local.get $at) (i32.const ${GMB_END}))
    (then ${add(Meter.GmbAccesses, '(i32.const 1)')})
    (else (call $meter.access (local.get $at) (local.get $bytes) (local.get $access))))
  (local.get $base))
(func $meter.memory.fill (param $to i32) (param $value i32) (param $bytes i32)
  ${BULK_COST}
  (memory.fill ${checked('$to', Access.Store)} (local.get $value) (local.get $bytes)))
(func $meter.memory.copy (param $to i32) (param $from i32) (param $bytes i32)
  ${BULK_COST} ${BULK_COST}
  (memory.copy ${checked('$to', Access.Store)} ${checked('$from', Access.Load)} (local.get $bytes)))`;

/** Rewrites one function, visiting its instructions in the order in which they execute. */
class FunctionMeter {
  private readonly output: (string | StraightLine)[] = [];
  private readonly sourceOfLocal = new Map<Expression, Issued | undefined>();
  private line = new StraightLine();

  constructor(private readonly imports: ReadonlySet<Expression>) {}

  rewrite(func: Form): string {
    this.sequence(func, true);
    return this.output.join(' ');
  }

  private startLine(): void {
    this.output.push((this.line = new StraightLine()));
  }

  /** Copies the start of a form, and returns its operands or its body. */
  private open(form: Form): Form[] {
    const isCode = (part: Expression): part is Form => isForm(part) && !DECLARATIONS.has(part[0]);
    this.output.push('(', ...form.filter((part) => !isCode(part)).map(print));
    return form.filter(isCode);
  }

  private sequence(form: Form, isBranchTarget: boolean): Issued | undefined {
    const body = this.open(form);
    if (isBranchTarget) this.startLine();
    const last = body.map((part) => this.visit(part)).at(-1);
    this.output.push(')');
    return last;
  }

  /** Returns the instruction that makes the form's value. */
  private visit(form: Form): Issued | undefined {
    const [opcode, label] = form;
    if (opcode === 'loop') return this.sequence(form, true);
    if (opcode === 'block' && typeof label !== 'string') return this.sequence(form, false);
    if (opcode === 'block') this.sequence(form, false);
    else if (opcode === 'if') this.choice(form);
    else return this.instruction(form);
    this.startLine();
    return undefined;
  }

  private choice(form: Form): void {
    const [condition, ...arms] = this.open(form);
    const operand = this.visit(condition);
    this.line.issue('branch', false, [operand]);
    for (const arm of arms) this.sequence(arm, true);
    this.output.push(')');
  }

  private instruction(form: Form): Issued | undefined {
    const [opcode, name] = form;
    const unit = unitOf(opcode);
    const operands = this.open(isBulk(opcode) ? ['call', `$meter.${opcode}`, ...form.slice(1)] : form).map(
      (operand, index) => (index === 0 ? this.firstOperand(form, operand) : this.visit(operand)),
    );
    this.output.push(')');
    if (opcode === 'local.set' || opcode === 'local.tee') this.sourceOfLocal.set(name, operands[0]);
    if (unit === undefined) return opcode.startsWith('local.') ? this.sourceOfLocal.get(name) : undefined;

    // An import is one of the machine's own operations, such as a stream.
    const isDeviceOperation = opcode === 'call' && this.imports.has(name);
    const issued = this.line.issue(isDeviceOperation ? 'memory' : unit, isDivide(opcode), operands);
    if (unit === 'branch') this.startLine();
    return issued;
  }

  private firstOperand(form: Form, operand: Form): Issued | undefined {
    const memory = accessOf(form[0]);
    if (memory === undefined) return this.visit(operand);
    const offset = form.find((part) => !isForm(part) && part.startsWith('offset='))?.slice('offset='.length) ?? 0;
    this.output.push('(call $meter.check');
    const source = this.visit(operand);
    this.output.push(`(i32.const ${String(offset)}) (i32.const ${memory.bytes}) (i32.const ${memory.access}))`);
    return source;
  }
}

export function instrument(text: string): string {
  const fields = parseForm(text).filter(isForm);
  const imports = new Set(fields.filter(([kind]) => kind === 'import').map((field) => field[3][1]));
  const rewritten = fields.map((field) =>
    field[0] === 'func' ? new FunctionMeter(imports).rewrite(field) : print(field),
  );
  return `(module ${HOST_IMPORT}\n${rewritten.join('\n')}${SUPPORT})`;
}
