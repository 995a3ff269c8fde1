/** `queenvg diff`: compares two PNG files. */
import type { Command } from 'commander';
import { decodePng } from '../../codec/png-decode.js';
import { encodePng } from '../../codec/png.js';
import { diffImages, type DiffFigures } from '../../report/pixel-diff.js';
import { readInput, writeOutput } from '../files.js';
import { decimalNumber, pngFileName } from '../flag-values.js';
import { checkOutputs } from '../reporting.js';
import { ExitCode, printJson } from '../terminal.js';

interface DiffFlags {
  readonly output?: string;
  readonly threshold: number;
  readonly maxPercent: number;
  readonly includeAntialiasing?: boolean;
  readonly json?: boolean;
}

const MORE_HELP = `
Exits with 0 if the pictures match, 1 if they differ, and 2 if they cannot be compared.

Example:
  queenvg diff before.png after.png --max-percent 1 -o changes.png`;

export function define(command: Command): void {
  command
    .description('compare two PNG files')
    .argument('<a.png>', 'the first picture')
    .argument('<b.png>', 'the second, of the same size')
    .option('-o, --output <file>', 'write a PNG with differing pixels in red and antialiasing in yellow', pngFileName)
    .option('--threshold <distance>', 'how far, from 0 to 1, colours may be apart and match', decimalNumber(0, 1), 0.1)
    .option('--max-percent <percent>', 'the share of pixels that may differ', decimalNumber(0, 100), 0)
    .option('--include-antialiasing', 'also count pixels that differ only as antialiasing does')
    .option('--json', 'print the figures as JSON')
    .addHelpText('after', MORE_HELP)
    .action(diff);
}

async function diff(fileA: string, fileB: string, flags: DiffFlags): Promise<void> {
  const { output } = flags;
  checkOutputs([output], [fileA, fileB]);
  const { figures, picture } = diffImages(readInput(fileA, decodePng), readInput(fileB, decodePng), flags);
  if (output !== undefined) await writeOutput(output, encodePng(picture));
  const match = figures.differingPercent <= flags.maxPercent;
  if (flags.json) printJson({ match, ...figures });
  else console.log(describe(figures));
  if (!match) process.exitCode = ExitCode.different;
}

function describe(figures: DiffFigures): string {
  const { width, height, differingPixels, differingPercent, unequalPixels, largestError, psnr } = figures;
  return [
    `Size              ${width}x${height}`,
    `Differing pixels  ${differingPixels} (${Number(differingPercent.toPrecision(3))}%)`,
    `Unequal pixels    ${unequalPixels}`,
    `Largest error     ${largestError} of 255`,
    `PSNR              ${Number.isFinite(psnr) ? `${psnr.toFixed(2)} dB` : 'infinite'}`,
  ].join('\n');
}
