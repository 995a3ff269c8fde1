/** The `queenvg` command: loads the one subcommand that is asked for, and turns any failure into one line. */
import { readFileSync } from 'node:fs';
import { Command, CommanderError } from 'commander';
import { ExitCode, printError } from './terminal.js';

const COMMANDS: Record<string, () => Promise<{ define: (command: Command) => void }>> = {
  render: () => import('./commands/render.js'),
  sim: () => import('./commands/sim.js'),
  scale: () => import('./commands/scale.js'),
  papers: () => import('./commands/papers.js'),
  accuracy: () => import('./commands/accuracy.js'),
  diff: () => import('./commands/diff.js'),
  serve: () => import('./commands/serve.js'),
  wall: () => import('./commands/wall.js'),
  farm: () => import('./commands/farm.js'),
  sdk: () => import('./commands/sdk.js'),
  run: () => import('./commands/run.js'),
};

function packageVersion(): string {
  const manifest = readFileSync(new URL('../../package.json', import.meta.url), 'utf8');
  return (JSON.parse(manifest) as { version: string }).version;
}

async function run(args: string[]): Promise<void> {
  const program = new Command('queenvg')
    .description('OpenVG 1.1 on a simulated GP-GPU')
    .version(packageVersion())
    .addHelpText('after', '\nExample:\n  queenvg render tiger -o tiger.png')
    .configureOutput({
      // Unlike the stream itself, the console does not mind a reader that has gone, as `head` does.
      writeOut: (text) => console.log(text.replace(/\n$/, '')),
      outputError: (message) => printError(message.replace(/^error: /, '')),
    })
    .exitOverride();
  // Help, and the suggestion for a misspelt name, need every command.
  const names = Object.hasOwn(COMMANDS, args[0]) ? [args[0]] : Object.keys(COMMANDS);
  for (const name of names) (await COMMANDS[name]()).define(program.command(name));
  await program.parseAsync(args, { from: 'user' });
}

run(process.argv.slice(2)).catch((error: unknown) => {
  if (error instanceof CommanderError) {
    // Commander has already printed its message, or the help that was asked for.
    if (error.exitCode !== 0) process.exitCode = ExitCode.failure;
  } else {
    printError((error as Error).message);
    process.exitCode = ExitCode.failure;
  }
});
