/**
 * Each renderer as a function from an SVG file's bytes to a PNG file's. Plain JavaScript that loads one library only,
 * because `node renderers.js NAME IN OUT` is also the process that is timed.
 */
import { readFileSync, writeFileSync } from 'node:fs';

/** The density at which sharp draws a file at its own size. */
const SHARP_DPI = 72;

export const RENDERERS = {
  async queenvg() {
    const { renderSvg } = await import('queenvg');
    return async (svg, { scale, font }) => (await renderSvg(svg, { scale, fonts: font ? [font] : [] })).toPng();
  },
  async 'resvg-js'() {
    const { Resvg } = await import('@resvg/resvg-js');
    return async (svg, { scale, font }) => {
      // By default it would scan the system's fonts for every file.
      const fonts = { loadSystemFonts: false, fontFiles: font ? [font] : [] };
      return new Resvg(svg, { fitTo: { mode: 'zoom', value: scale }, font: fonts }).render().asPng();
    };
  },
  async sharp() {
    const { default: sharp } = await import('sharp');
    sharp.cache(false);
    return (svg, { scale }) =>
      sharp(svg, { density: SHARP_DPI * scale, unlimited: true })
        .png()
        .toBuffer();
  },
};

if (process.argv[1] === import.meta.filename) {
  const [name, input, output] = process.argv.slice(2);
  writeFileSync(output, await (await RENDERERS[name]())(readFileSync(input), { scale: 1 }));
}
