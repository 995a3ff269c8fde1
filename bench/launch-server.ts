/** Starts the built `queenvg serve` on a free port of loopback. */
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const COMMAND = join(import.meta.dirname, '../dist/cli/main.js');

export async function launchServer(): Promise<{ url: string; stop: () => void }> {
  const server = spawn(process.execPath, [COMMAND, 'serve', '--port=0', '--json'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  for await (const line of createInterface(server.stdout)) {
    return { url: (JSON.parse(line) as { url: string }).url, stop: () => void server.kill() };
  }
  throw new Error('the server did not start');
}
