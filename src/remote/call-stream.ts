// Turns the calls of a group of contexts into messages. Subclasses take them to a file, a server or a wall.

import { VG } from '../vg-api/constants.js';
import { Context } from '../vg-api/context.js';
import type { ContextMaker } from '../vg-api/share-group.js';
import { ForwardingContext } from './forwarding-context.js';
import type { ContextChoice } from './player.js';
import { encodeCall } from './wire/encode.js';
import type { WireFunction } from './wire/functions.js';
import { portableOptions } from './wire/hello.js';
import { Kind } from './wire/messages.js';
import { bandedArguments, transferOf } from './wire/rows.js';
import { MessageWriter } from './wire/writer.js';

/** A frame with more calls than this starts on its way while the rest are made. */
const CHUNK_BYTES = 1 << 16;

export abstract class CallStream {
  protected readonly out = new MessageWriter();
  private selected = 0;
  private made = 0;
  private open = 0;

  /** For `openContext`. The Hello has opened the first context. */
  readonly makeContext: ContextMaker = (state, options) => {
    const context = this.made;
    if (context > 0) this.share({ context, options: portableOptions(options) });
    this.made++;
    this.open++;
    return new ForwardingContext(state, this, context);
  };

  select(context: number): this {
    if (context !== this.selected) this.out.begin(Kind.Select).json({ context });
    this.selected = context;
    return this;
  }

  forward(vg: Context, fn: WireFunction, args: readonly unknown[], result?: unknown): void {
    if (fn.pixelsAt >= 0) {
      for (const band of bandedArguments(transferOf(fn, args))) this.write(vg, fn, band);
    } else if (!fn.creates || result !== VG.INVALID_HANDLE) {
      this.write(vg, fn, args, result);
    }
  }

  present(_vg: Context): void {
    this.out.begin(Kind.Present);
    this.send();
  }

  closeContext(context: number): void {
    if (--this.open === 0) {
      this.end();
    } else {
      this.out.begin(Kind.Close).json({ context });
      if (context === this.selected) this.selected = 0;
    }
  }

  /** The last context has closed. */
  abstract end(): void;

  /** Empties `out`. */
  protected abstract send(): void;

  protected share(choice: ContextChoice): void {
    this.out.begin(Kind.Select).json(choice);
    this.selected = choice.context;
  }

  private write(vg: Context, fn: WireFunction, args: readonly unknown[], result?: unknown): void {
    const out = this.out.begin(Kind.Calls);
    encodeCall(out, fn, args, Context.stateOf(vg).objects);
    if (fn.creates) out.int(result as number);
    if (out.byteLength >= CHUNK_BYTES) this.send();
  }
}
