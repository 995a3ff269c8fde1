/** The messages that a program's calls make, taken from a context that also draws them. */
import { createRenderer } from '../../src/driver/device-renderer.js';
import { CallStream } from '../../src/remote/call-stream.js';
import { openContext } from '../../src/vg-api/open-context.js';

export function capture(options, program): Uint8Array[] {
  const packets = [];
  const stream = new (class extends CallStream {
    end = () => this.send();
    present = () => this.send();
    send() {
      packets.push(this.out.take());
    }
  })();
  const vg = openContext({ hostThreads: 1, ...options }, createRenderer, stream.makeContext);
  program(vg);
  vg.close();
  return packets;
}
