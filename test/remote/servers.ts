/** Runs long-lived commands for a test. A client blocks while it waits, so its server must be another process. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { addressOf } from '../../src/remote/client/address.js';
import { jsonOf, Kind, MessageSplitter } from '../../src/remote/wire/messages.js';
import { messageBytes } from '../../src/remote/wire/writer.js';
import { BUILT_CLI } from '../cli/run.js';

/** `atEnd` is given what stops the command. */
export function start(args: string[], { env = {}, cwd = undefined, atEnd = onTestFinished } = {}) {
  const child = spawn(process.execPath, [join(BUILT_CLI, 'main.js'), ...args], {
    cwd,
    env: { ...process.env, ...env },
  });
  const exited = once(child, 'close').then(([status]) => status);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const stop = (signal = 'SIGTERM') => (child.kill(signal), exited);
  const command = { child, exited, stop, stderr: '', lines };
  child.stderr.on('data', (text) => (command.stderr += text));
  atEnd(async () => void (await stop()));
  return command;
}

export async function serve(flags: string[], options = {}) {
  const command = start(['serve', '--json', '--host-threads=1', ...flags], options);
  const { value } = await command.lines.next();
  if (value === undefined) throw new Error(`the server did not start: ${(await command.exited, command.stderr)}`);
  return { ...command, ...JSON.parse(value) };
}

/** A client that checks nothing, as the C library is. */
export function rawClient(url: string) {
  const address = addressOf(url);
  const socket = connect(address.socket).on('error', () => undefined);
  onTestFinished(() => void socket.destroy());
  const messages = (async function* () {
    const splitter = new MessageSplitter();
    for await (const chunk of socket) yield* splitter.split(chunk);
  })();
  const next = async () => (await messages.next()).value;
  return {
    socket,
    next,
    hello(fields = {}) {
      const options = { width: 8, height: 8, errors: 'record' };
      socket.write(messageBytes(Kind.Hello, { protocol: 1, token: address.token, options, ...fields }));
      return next();
    },
    /** The reason that the server gives for dropping it. */
    async dropped() {
      for await (const message of messages) if (message.kind === Kind.Error) return jsonOf(message).message;
      return 'no reason';
    },
  };
}
