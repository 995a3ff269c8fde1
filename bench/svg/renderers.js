/**
 * Each renderer as a function from an SVG file's bytes to a PNG file's. Plain JavaScript that loads one library only,
 * because `node renderers.js NAME IN OUT [SCALE]` is also the process that is timed. IN and OUT may be folders.
 */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';

/** The density at which sharp draws a file at its own size. */
const SHARP_DPI = 72;

export const RENDERERS = {
  async queenvg() {
    const { renderSvg } = await import('queenvg');
    return async (svg, { scale, font, together }) => {
      const image = await renderSvg(svg, { scale, fonts: font ? [font] : [] });
      return together ? image.toPngAsync() : image.toPng();
    };
  },
  async 'resvg-js'() {
    const { Resvg, renderAsync } = await import('@resvg/resvg-js');
    return async (svg, { scale, font, together }) => {
      // By default it would scan the system's fonts for every file.
      const fonts = { loadSystemFonts: false, fontFiles: font ? [font] : [] };
      const options = { fitTo: { mode: 'zoom', value: scale }, font: fonts };
      return (together ? await renderAsync(svg, options) : new Resvg(svg, options).render()).asPng();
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
  const [name, input, output, scale = 1] = process.argv.slice(2);
  const render = await RENDERERS[name]();
  const convert = async (from, to, together) =>
    writeFileSync(to, await render(readFileSync(from), { scale: Number(scale), together }));
  const convertInFolder = (file) => convert(`${input}/${file}`, `${output}/${file.replace(/svg$/, 'png')}`, true);
  await (input.endsWith('.svg') ? convert(input, output) : Promise.all(readdirSync(input).map(convertInFolder)));
}
