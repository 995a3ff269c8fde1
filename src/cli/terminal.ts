/** What every command says to its caller: figures, errors and exit codes. */
import { fstatSync } from 'node:fs';

/** As in diff(1), so that a script can tell "different" from "could not compare". */
export const ExitCode = { different: 1, failure: 2 } as const;

const STANDARD_ERROR = 2;

/** Whether standard error is a terminal. Merely to look at a pipe's stream would load Node's sockets. */
export function isWatched(): boolean {
  return fstatSync(STANDARD_ERROR).isCharacterDevice() && process.stderr.isTTY;
}

export function printJson(figures: object): void {
  console.log(JSON.stringify(figures, undefined, 2));
}

/** Always one line. Control characters in a file's name never reach the terminal. */
export function printError(message: string): void {
  console.error(`queenvg: ${message.trim().replace(/\p{Cc}+/gu, ' ')}`);
}

export function printWarnings(warnings: readonly string[] = []): void {
  for (const warning of warnings) printError(`warning: ${warning}`);
}
