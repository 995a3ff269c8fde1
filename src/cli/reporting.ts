/** How a command hands over its report: as tables or JSON, and as a page if one is asked for. */
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { asText, type Report } from '../report/document.js';
import { isSameFile, writeOutput } from './files.js';
import { printJson } from './terminal.js';

export interface ReportFlags {
  readonly html?: string;
  readonly json?: boolean;
}

export function addReportFlags(command: Command): Command {
  return command
    .option('--html <file>', 'write one self-contained page, with plots and pictures')
    .option('--json', 'print the figures as JSON');
}

/** To be called before a long run, so that a slip costs neither the run nor a file. */
export function checkOutputs(outputs: readonly (string | undefined)[], inputs: readonly (string | undefined)[]): void {
  const named = outputs.filter((output) => output !== undefined);
  for (const output of named) {
    if (named.filter((other) => resolve(other) === resolve(output)).length > 1) {
      throw new Error(`cannot write '${output}': it is named for two outputs`);
    }
    if (inputs.some((input) => input !== undefined && isSameFile(input, output))) {
      throw new Error(`cannot write '${output}': it is one of the command's inputs`);
    }
  }
}

/** The figures are printed first, so that they are not lost if the page cannot be written. */
export async function deliver(report: Report, { html, json }: ReportFlags): Promise<void> {
  if (json) printJson(report.figures);
  else console.log(asText(report));
  if (html === undefined) return;
  const { asHtml } = await import('../report/page.js');
  await writeOutput(html, Buffer.from(asHtml(report)));
}
