/** `queenvg serve`: draws for remote clients until it is stopped. */
import type { Command } from 'commander';
import { MAX_CORES } from '../../gpgpu-sim/machine.js';
import { DEFAULT_LIMITS } from '../../remote/server/limits.js';
import { startServer } from '../../remote/server/server.js';
import type { WebOptions } from '../../remote/server/web.js';
import { readInput } from '../files.js';
import { decimalNumber, wholeNumber } from '../flag-values.js';
import { interruption } from '../interruption.js';
import { printError } from '../terminal.js';

interface ServeFlags {
  readonly port?: number;
  readonly host?: string;
  readonly socket?: string;
  readonly tlsCert?: string;
  readonly tlsKey?: string;
  readonly hostThreads?: number;
  readonly maxMessage: number;
  readonly maxMemory: number;
  readonly maxSeconds: number;
  readonly maxClients: number;
  readonly json?: boolean;
}

const DEFAULT_PORT = 7460;
const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/;

const MORE_HELP = `
The token is new each time, unless QUEENVG_TOKEN sets it.

Example:
  queenvg serve --port 0 --json`;

export function define(command: Command): void {
  const { messageMiB, memoryMiB, workSeconds, clients } = DEFAULT_LIMITS;
  command
    .description('draw for remote clients, with a live viewer page')
    .option(
      '--port <port>',
      `for WebSockets and the viewer; 0 takes any (default: ${DEFAULT_PORT}, or none with --socket)`,
      wholeNumber(0, 65_535),
    )
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--socket <path>', 'listen on a Unix socket')
    .option('--tls-cert <file>', 'a PEM certificate, for wss: and https:')
    .option('--tls-key <file>', 'its private key')
    .option(
      '--host-threads <count>',
      "the most real threads for a client (default: the host's)",
      wholeNumber(1, MAX_CORES),
    )
    .option('--max-message <MiB>', 'the largest message', wholeNumber(1, 2047), messageMiB)
    .option('--max-memory <MiB>', 'the most memory for a client', wholeNumber(128, 65_536), memoryMiB)
    .option('--max-seconds <seconds>', 'the longest that one message may take', decimalNumber(0.1, 86_400), workSeconds)
    .option('--max-clients <count>', 'the most clients at once', wholeNumber(1, 200), clients)
    .option('--json', 'print the url and the viewer as one line of JSON')
    .addHelpText('after', MORE_HELP)
    .action(serve);
}

async function serve(flags: ServeFlags): Promise<void> {
  const stopped = interruption();
  const server = await startServer({
    socket: flags.socket,
    web: webOptionsOf(flags),
    token: process.env.QUEENVG_TOKEN || undefined,
    hostThreads: flags.hostThreads,
    limits: {
      messageMiB: flags.maxMessage,
      memoryMiB: flags.maxMemory,
      workSeconds: flags.maxSeconds,
      clients: flags.maxClients,
    },
  });
  const { url, viewerUrl: viewer } = server;
  if (flags.json) console.log(JSON.stringify({ url, viewer }));
  else console.log(`Clients connect to ${url}${viewer === undefined ? '' : `\nWatch their frames at ${viewer}`}`);
  await stopped;
  await server.close();
}

function webOptionsOf({ port, host, socket, tlsCert, tlsKey }: ServeFlags): WebOptions | undefined {
  if (socket !== undefined && (port ?? host ?? tlsCert ?? tlsKey) === undefined) return undefined;
  if (host === '') throw new Error('--host must not be empty');
  const where = { port: port ?? DEFAULT_PORT, host };
  if (tlsCert !== undefined && tlsKey !== undefined)
    return { ...where, tls: { cert: readInput(tlsCert, String), key: readInput(tlsKey, String) } };
  if ((tlsCert ?? tlsKey) !== undefined) throw new Error('--tls-cert and --tls-key go together');
  if (host !== undefined && !LOOPBACK.test(host))
    printError('without --tls-cert, anyone on the network can read the token and the frames');
  return where;
}
