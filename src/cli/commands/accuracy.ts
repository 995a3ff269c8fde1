/** `queenvg accuracy`: compares each rendering quality with a reference picture. */
import type { Command } from 'commander';
import { decodePng } from '../../codec/png-decode.js';
import { diffImages } from '../../report/pixel-diff.js';
import { accuracySections, type QualityResult } from '../../report/studies/accuracy.js';
import { pictureOf } from '../draw-once.js';
import { readInput } from '../files.js';
import { addFrameFlags, type FrameFlags, openSource, QUALITY_NAMES } from '../frame.js';
import { referencePicture } from '../reference-picture.js';
import { addReportFlags, checkOutputs, deliver, type ReportFlags } from '../reporting.js';
import { printWarnings } from '../terminal.js';

interface AccuracyFlags extends FrameFlags, ReportFlags {
  readonly reference?: string;
}

const MORE_HELP = `
Every quality is measured, unless --quality names one. With --reference, the size is by default the reference's.

Example:
  queenvg accuracy tiger --html accuracy.html`;

export function define(command: Command): void {
  addFrameFlags(command.description('compare each rendering quality with a reference picture')).option(
    '--reference <file.png>',
    'the picture to compare with (default: the input, with 256 samples a pixel)',
  );
  addReportFlags(command).addHelpText('after', MORE_HELP).action(accuracy);
}

async function accuracy(input: string, givenFlags: AccuracyFlags, command: Command): Promise<void> {
  const { reference: file } = givenFlags;
  checkOutputs([givenFlags.html], [input, givenFlags.machine, file]);
  const source = await openSource(input, givenFlags);
  printWarnings(source.warnings);
  let reference = file === undefined ? undefined : readInput(file, decodePng);
  const isSized = (givenFlags.width ?? givenFlags.height ?? givenFlags.scale) !== undefined;
  const flags = isSized ? givenFlags : { ...givenFlags, width: reference?.width, height: reference?.height };
  reference ??= await referencePicture(source, flags);

  const results: QualityResult[] = [];
  for (const quality of command.getOptionValueSource('quality') === 'default' ? QUALITY_NAMES : [flags.quality]) {
    const image = pictureOf(await source.frame({ ...flags, quality }));
    results.push({ quality, image, ...diffImages(reference, image, { includeAntialiasing: true }) });
  }
  const { width, height } = reference;
  const qualities = results.map(({ quality, figures }) => ({ quality, ...figures }));
  const ownReference = source.isRecording ? 'finely flattened' : 'supersampled';
  const report = {
    title: `${input} at ${width}x${height}`,
    sections: accuracySections(
      results,
      reference,
      file === undefined ? `a ${ownReference} render` : 'the reference file',
    ),
    figures: { input, width, height, reference: file ?? ownReference, qualities },
  };
  await deliver(report, flags);
}
