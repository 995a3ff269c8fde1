/** Accuracy: each rendering quality against a reference picture. */
import type { RgbaImage } from '../../codec/rgba-image.js';
import { count, type Exhibit, fixed, type Section } from '../document.js';
import type { PixelDiff } from '../pixel-diff.js';

export interface QualityResult extends PixelDiff {
  readonly quality: string;
  readonly image: RgbaImage;
}

/** Averages each square of `factor` by `factor` pixels, weighted by alpha, into `target` at that column and row. */
export function shrinkInto(target: RgbaImage, left: number, top: number, source: RgbaImage, factor: number): void {
  const { data, width, height } = source;
  const sums = new Float64Array(4);
  for (let y = 0; y < height; y += factor) {
    for (let x = 0; x < width; x += factor) {
      sums.fill(0);
      for (let sample = 0; sample < factor * factor; sample++) {
        const at = 4 * ((y + Math.floor(sample / factor)) * width + x + (sample % factor));
        for (let channel = 0; channel < 3; channel++) sums[channel] += data[at + channel] * data[at + 3];
        sums[3] += data[at + 3];
      }
      const to = 4 * ((top + y / factor) * target.width + left + x / factor);
      for (let channel = 0; channel < 3; channel++)
        target.data[to + channel] = Math.round(sums[channel] / (sums[3] || 1));
      target.data[to + 3] = Math.round(sums[3] / factor ** 2);
    }
  }
}

export function accuracySections(results: readonly QualityResult[], reference: RgbaImage, source: string): Section[] {
  const picture = (caption: string, image: RgbaImage): Exhibit => ({ caption, kind: 'picture', image });
  const bars = results
    .filter(({ figures }) => Number.isFinite(figures.psnr))
    .map(({ quality, figures }) => ({ label: quality, series: 'PSNR', value: figures.psnr }));
  const chart: Exhibit[] = bars.length > 0 ? [{ caption: 'Higher is closer', kind: 'bars', x: 'PSNR (dB)', bars }] : [];
  return [
    {
      heading: `Against ${source}`,
      table: [
        ['Quality', 'Differing pixels', 'Share', 'Unequal pixels', 'Largest error', 'PSNR'],
        ...results.map(({ quality, figures }) => [
          quality,
          count(figures.differingPixels),
          `${fixed(figures.differingPercent, 3)}%`,
          count(figures.unequalPixels),
          String(figures.largestError),
          Number.isFinite(figures.psnr) ? `${fixed(figures.psnr)} dB` : 'infinite',
        ]),
      ],
      notes: ["A pixel differs if it is past pixelmatch's threshold of 0.1, on an edge or not. Errors are out of 255."],
      exhibits: [picture('The reference', reference), ...chart],
    },
    ...results.map(({ quality, image, picture: differences }) => ({
      heading: quality,
      exhibits: [picture('The picture', image), picture('Differing pixels, in red', differences)],
    })),
  ];
}
