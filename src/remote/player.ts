// Runs the messages of a connection or a recording on contexts.

import { callC, type CResult } from '../vg-api/c/call.js';
import { Context } from '../vg-api/context.js';
import { createContext } from '../vg-api/create-context.js';
import { VGError } from '../vg-api/errors.js';
import type { ContextOptions } from '../vg-api/options.js';
import { HandleMap } from './handle-map.js';
import { valueCall } from './value-calls.js';
import { CallReader, withRowPointers } from './wire/decode.js';
import { Field } from './wire/functions.js';
import { receivedOptions } from './wire/hello.js';
import { jsonOf, Kind, type Message, ProtocolError } from './wire/messages.js';
import { MessageWriter } from './wire/writer.js';

/** The body of `Select` and of `Close`. The first context is 0; options open another that shares its objects. */
export interface ContextChoice {
  readonly context: number;
  readonly options?: ContextOptions;
}

export interface PlayerHooks {
  /** Hears of a call that failed on a context that throws its errors. Playing goes on if it returns. */
  refused(error: VGError): void;
  beforeCall?(vg: Context): void;
  readonly mostOutputBytes?: number;
}

export class Player {
  current: Context;
  /** Whether its surface still holds the frame that was last presented. */
  showsFrame = false;
  private readonly contexts = new Map<number, Context>();
  private readonly handles = new HandleMap();

  /** `first` stays open: it is the caller's. */
  constructor(
    private readonly first: Context,
    private readonly hooks: PlayerHooks,
  ) {
    this.contexts.set(0, (this.current = first));
  }

  /** Returns the `Reply` to an `Ask`. */
  play(message: Message): Uint8Array | undefined {
    const { kind, body } = message;
    if (kind === Kind.Ask) return this.answer(new CallReader(body, this.hooks.mostOutputBytes));
    if (kind !== Kind.Calls) this.showsFrame = kind === Kind.Present;
    if (kind === Kind.Calls) this.runAll(new CallReader(body, this.hooks.mostOutputBytes));
    else if (kind === Kind.Select) this.select(jsonOf(message) as ContextChoice);
    else if (kind === Kind.Close) this.closeContext(jsonOf(message) as ContextChoice);
    else if (kind === Kind.Present) this.current.present();
    else throw new ProtocolError(`a message of kind ${kind} is not expected here`);
    return undefined;
  }

  close(): void {
    for (const context of [...this.contexts.keys()]) this.closeContext({ context });
  }

  private runAll(reader: CallReader): void {
    while (!reader.done) this.run(reader.read());
  }

  private run(call: CallReader): CResult {
    const { handles, current: vg } = this;
    const { fn } = call;
    if (fn.creates) handles.requireFree(call.proposed);
    if (fn.mayDraw) this.showsFrame = false;
    this.hooks.beforeCall?.(vg);
    let result: CResult = 0;
    try {
      result = fn.hasPointers
        ? this.runWithPointers(call)
        : valueCall(fn)(vg, handles, call.ints, call.floats, call.start);
    } catch (thrown) {
      if (!(thrown instanceof VGError)) throw thrown;
      this.hooks.refused(thrown);
    }
    if (fn.creates) handles.adopt(call, result as number, Context.stateOf(vg));
    else if (fn.destroys) handles.forgetIfDestroyed(call.int(0), Context.stateOf(vg));
    return result;
  }

  private runWithPointers({ fn, args }: CallReader): CResult {
    for (const at of fn.handlesAt) args[at] = this.handles.toOurs(args[at] as number);
    return callC(this.current, fn.name, withRowPointers(fn, args));
  }

  private answer(reader: CallReader): Uint8Array {
    const call = reader.done ? undefined : reader.read();
    if (call === undefined || !reader.done) throw new ProtocolError('an Ask must hold one call');
    const { fn, args } = call;
    const result = this.run(call);
    const reply = new MessageWriter().begin(Kind.Reply);
    const sized = (bytes: Uint8Array): unknown => reply.int(bytes.length).bytes(bytes);
    if (typeof result === 'string') sized(new TextEncoder().encode(result));
    else if (result === null) reply.int(-1);
    else if (fn.returns === 'void') reply.int(0);
    else if (fn.result === Field.Float) reply.float(Number(result));
    else if (fn.creates) reply.int(result === 0 ? 0 : call.proposed);
    else if (fn.result === Field.Handle)
      reply.int(this.handles.toTheirs(Number(result), Context.stateOf(this.current)));
    else reply.int(Number(result));
    args.forEach((pointer, i) => fn.fields[i] === Field.Output && sized((pointer ?? new Uint8Array()) as Uint8Array));
    return reply.take();
  }

  private select({ context, options }: ContextChoice): void {
    if (options !== undefined) {
      if (this.contexts.has(context)) throw new ProtocolError(`context ${context} is already open`);
      this.contexts.set(context, createContext({ ...receivedOptions(options), share: this.first }));
    }
    this.current = this.contextCalled(context);
  }

  private closeContext({ context }: ContextChoice): void {
    const closed = this.contextCalled(context);
    if (closed === this.first) return;
    closed.close();
    this.contexts.delete(context);
    if (closed === this.current) this.current = this.first;
  }

  private contextCalled(id: number): Context {
    const context = this.contexts.get(id);
    if (context === undefined) throw new ProtocolError(`context ${JSON.stringify(id)} is not open`);
    return context;
  }
}
