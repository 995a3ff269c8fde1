/** `queenvg accuracy`: compares each rendering quality with a reference picture. */
import type { Command } from 'commander';
import { decodePng } from '../../codec/png-decode.js';
import type { RgbaImage } from '../../codec/rgba-image.js';
import { MAX_SURFACE_SIDE } from '../../driver/renderer.js';
import { type ContextOptions, createContext } from '../../index.js';
import { diffImages } from '../../report/pixel-diff.js';
import { accuracySections, type QualityResult, shrinkInto } from '../../report/studies/accuracy.js';
import { readInput } from '../files.js';
import { addFrameFlags, type Frame, type FrameFlags, openSource, QUALITY_NAMES, type Source } from '../frame.js';
import type { Size } from '../layout.js';
import { eachWithProgress } from '../progress.js';
import { addReportFlags, checkOutputs, deliver, type ReportFlags } from '../reporting.js';
import { printWarnings } from '../terminal.js';

interface AccuracyFlags extends FrameFlags, ReportFlags {
  readonly reference?: string;
}

const MAGNIFICATION = 4;
/** In magnified pixels. It is finer than the mask tables, so edges are plotted exactly. */
const REFERENCE_TOLERANCE = 0.02;
/** The reference is drawn in squares of this many of the picture's pixels, which bounds its memory. */
const PIECE_SIDE = 1024;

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

function pictureOf(frame: Frame, options: Partial<ContextOptions> = {}): RgbaImage {
  const vg = createContext({ ...frame.contextOptions, ...options });
  try {
    frame.draw(vg);
    return { width: vg.region.width, height: vg.region.height, data: vg.toRgba() };
  } finally {
    vg.close();
  }
}

async function supersample(source: Source, flags: FrameFlags, { width, height }: Size): Promise<RgbaImage> {
  // A recording's calls name pixels, so it cannot be magnified.
  if (source.isRecording) {
    return pictureOf(await source.frame({ ...flags, quality: 'better' }), {
      tolerance: REFERENCE_TOLERANCE / MAGNIFICATION,
    });
  }
  const factor = Math.min(MAGNIFICATION, Math.floor(MAX_SURFACE_SIDE / Math.max(width, height)));
  const frame = await source.frame({ ...flags, quality: 'better', schedule: 'resident', magnification: factor });
  const starts = (side: number): number[] =>
    Array.from({ length: Math.ceil(side / PIECE_SIDE) }, (_, i) => i * PIECE_SIDE);
  const pieces = starts(height).flatMap((top) => starts(width).map((left) => ({ left, top })));
  const image = { width, height, data: new Uint8Array(4 * width * height) };
  eachWithProgress('Reference', pieces, ({ left, top }) => {
    const columns = Math.min(PIECE_SIDE, width - left);
    const rows = Math.min(PIECE_SIDE, height - top);
    const region = {
      x: factor * left,
      y: factor * (height - top - rows),
      width: factor * columns,
      height: factor * rows,
    };
    shrinkInto(image, left, top, pictureOf(frame, { region, tolerance: REFERENCE_TOLERANCE }), factor);
  });
  return image;
}

async function accuracy(input: string, givenFlags: AccuracyFlags, command: Command): Promise<void> {
  const { reference: file } = givenFlags;
  checkOutputs([givenFlags.html], [input, givenFlags.machine, file]);
  const source = await openSource(input, givenFlags);
  printWarnings(source.warnings);
  let reference = file === undefined ? undefined : readInput(file, decodePng);
  const isSized = (givenFlags.width ?? givenFlags.height ?? givenFlags.scale) !== undefined;
  const flags = isSized ? givenFlags : { ...givenFlags, width: reference?.width, height: reference?.height };
  reference ??= await supersample(source, flags, (await source.frame(flags)).contextOptions);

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
