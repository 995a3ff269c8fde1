/** The browser example, built by Vite and driven in Chromium. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import type { Page } from 'playwright-core';
import svgpath from 'svgpath';
import { build, preview } from 'vite';
import { beforeAll, expect, test } from 'vitest';
import { createContext, VG } from '../../dist/index.js';
import { decodePng } from '../../src/codec/png-decode.js';
import { launchChromium } from './chromium.js';

const ROOT = join(import.meta.dirname, '../..');
const [WIDTH, HEIGHT] = [612, 792];
const LETTERS = { M: VG.MOVE_TO_ABS, L: VG.LINE_TO_ABS, C: VG.CUBIC_TO_ABS, Z: VG.CLOSE_PATH };

let page: Page;
const problems: string[] = [];

beforeAll(async () => {
  const outDir = mkdtempSync(join(tmpdir(), 'queenvg-'));
  const config = { root: join(ROOT, 'examples/browser'), logLevel: 'error', build: { outDir } } as const;
  await build(config);
  const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
  const browser = await launchChromium();
  page = await browser.newPage({ viewport: { width: WIDTH, height: HEIGHT } });
  page.on('pageerror', (error) => problems.push(error.message));
  await page.goto(server.resolvedUrls!.local[0]);
  return async () => {
    await browser.close();
    await server.close();
    rmSync(outDir, { recursive: true });
  };
});

/** The same calls as the example makes, in Node. */
function inNode(scale: number, x: number, y: number) {
  const { document } = parseHTML(readFileSync(join(ROOT, 'assets/tiger/tiger.svg'), 'utf8'));
  const vg = createContext({ width: WIDTH, height: HEIGHT });
  const paint = vg.createPaint();
  vg.setPaint(paint, VG.FILL_PATH | VG.STROKE_PATH);
  vg.seti(VG.FILL_RULE, VG.NON_ZERO);
  for (const element of document.querySelectorAll('path')) {
    const attribute = (name: string) => element.closest(`[${name}]`)?.getAttribute(name);
    const [a, b, c, d, e, f] = attribute('transform')
      ?.match(/[\d.]+/g)
      ?.map(Number) ?? [1, 0, 0, 1, 0, 0];
    vg.loadMatrix([scale, 0, 0, 0, -scale, 0, x, HEIGHT - y, 1]);
    vg.multMatrix([a, b, 0, c, d, 0, e, f, 1]);
    vg.setf(VG.STROKE_LINE_WIDTH, Number(attribute('stroke-width') ?? 1));
    vg.setf(VG.STROKE_MITER_LIMIT, Number(attribute('stroke-miterlimit') ?? 4));
    vg.seti(VG.STROKE_CAP_STYLE, attribute('stroke-linecap') === 'round' ? VG.CAP_ROUND : VG.CAP_BUTT);
    const path = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 1, 0, 0, 0, VG.PATH_CAPABILITY_ALL);
    svgpath(attribute('d')!).iterate(([letter, ...coords]) => {
      vg.appendPathData(path, [LETTERS[letter.toUpperCase()]], coords);
    });
    for (const [name, mode] of [
      ['fill', VG.FILL_PATH],
      ['stroke', VG.STROKE_PATH],
    ] as const) {
      if (!attribute(name)?.startsWith('#')) continue;
      vg.setColor(paint, parseInt(`${attribute(name)!.slice(1)}ff`, 16));
      vg.drawPath(path, mode);
    }
  }
  return Buffer.from(vg.toRgba());
}

async function expectView(scale: number, x: number, y: number) {
  const shown = await page.evaluate(async () => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const canvas = document.querySelector('canvas')!;
    const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    return btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(''));
  });
  expect(problems).toEqual([]);
  expect(Buffer.from(shown, 'base64').equals(inNode(scale, x, y))).toBe(true);
}

test('the page has the pixels that Node draws, as it is zoomed and panned', async () => {
  await expectView(1, 0, 0);
  await page.mouse.move(300, 300);
  await page.mouse.wheel(0, -400);
  await page.getByText('2.00x').waitFor();
  await expectView(2, -300, -300);
  await page.mouse.down();
  await page.mouse.move(400, 350);
  await page.mouse.up();
  await expectView(2, -200, -250);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, 'browser.png') });
});

test('a page writes a PNG of its own pixels', async () => {
  await page.route('**/package/**', (route) =>
    route.fulfill({ path: join(ROOT, 'dist/browser', route.request().url().split('/package/')[1]) }),
  );
  const bytes = await page.evaluate(`import('/package/portable.js').then(({ createContext, VG }) => {
    const vg = createContext({ width: 1, height: 2 });
    vg.setfv(VG.CLEAR_COLOR, [1, 0, 0, 0.2]);
    vg.clear(0, 0, 1, 1);
    return [...vg.toPng()];
  })`);
  const { width, height, data } = decodePng(Uint8Array.from(bytes as number[]));
  expect([width, height, ...data]).toEqual([1, 2, 0, 0, 0, 0, 255, 0, 0, 51]);
});
