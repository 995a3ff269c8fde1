import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { connect, VG } from '../../src/index.js';
import { serve, start } from '../remote/servers.js';
import { scratchFolder } from '../scratch.js';
import { tigerScene } from '../support/scenes.js';
import { launchChromium } from './chromium.js';

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

async function open(url, options = {}) {
  const page = await browser.newPage(options);
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  onTestFinished(() => page.close());
  await page.goto(url);
  return { page, problems };
}

const pixelsOn = (page) =>
  page
    .locator('canvas')
    .evaluate((canvas) => [...canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data]);

test("the viewer shows a client's frames and times, and its name as text", async () => {
  const server = await serve(['--port=0']);
  const name = '<img src=x onerror="alert(1)"></b><script>alert(2)</script>';
  const vg = await connect(server.url, { width: 120, height: 90, name });
  onTestFinished(() => vg.close());
  tigerScene(vg);
  vg.present();

  const { page, problems } = await open(server.viewer);
  await page.getByText('frame 1 ·').waitFor();
  expect(await pixelsOn(page)).toEqual([...vg.toRgba()]);
  expect(await page.locator('figcaption b').textContent()).toBe(name);
  expect(await page.locator('main img, main script').count()).toBe(0);
  expect(await page.locator('figcaption span').textContent()).toMatch(
    /[\d.]+ frames\/s · transfer [\d.]+ ms .* render [\d.]+ ms/,
  );

  for (let frame = 2; frame <= 200; frame++) {
    vg.setfv(VG.CLEAR_COLOR, [frame / 255, 0, 0, 1]);
    vg.clear(0, 0, 120, 90);
    vg.present();
  }
  vg.close();
  await page.getByText('frame 200 ·').waitFor();
  expect((await pixelsOn(page)).slice(0, 4)).toEqual([200, 0, 0, 255]);
  await page.reload();
  await page.getByText('frame 200 ·').waitFor();
  expect(problems).toEqual([]);

  await server.stop();
  await page.getByText('The server has gone').waitFor();
});

test('with TLS, a client and the viewer both work, and an unknown certificate is refused', async () => {
  const folder = scratchFolder();
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', `${request} -keyout key.pem -out cert.pem`.split(' '), { cwd: folder, stdio: 'ignore' });
  const server = await serve(['--port=0', '--tls-cert=cert.pem', '--tls-key=key.pem'], { cwd: folder });
  expect(server.url).toMatch(/^wss:/);
  await expect(connect(server.url, { width: 1, height: 1 })).rejects.toThrow(/self.signed certificate/);

  const vg = await connect(server.url, { width: 1, height: 1, ca: readFileSync(join(folder, 'cert.pem'), 'utf8') });
  onTestFinished(() => vg.close());
  vg.setfv(VG.CLEAR_COLOR, [0, 0, 1, 1]);
  vg.clear(0, 0, 1, 1);
  vg.present();
  const { page } = await open(server.viewer, { ignoreHTTPSErrors: true });
  expect(await pixelsOn(page)).toEqual([0, 0, 255, 255]);
});

test('the demo wall shows one moving Tiger across four tiles, all on the same frame', async () => {
  const demo = start(['wall', '--demo=2x2', '--json', '--fps=10']);
  const { page, problems } = await open(JSON.parse((await demo.lines.next()).value).viewer);
  await page.locator('figure').nth(3).waitFor();
  const look = () =>
    page.locator('figure').evaluateAll((figures) =>
      figures.map((figure) => {
        const canvas = figure.querySelector('canvas');
        const pixels = new Uint32Array(
          canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer,
        );
        const { left, top, right, bottom } = figure.getBoundingClientRect();
        const frame = Number(/frame (\d+)/.exec(figure.textContent)[1]);
        return { left, top, right, bottom, frame, colours: new Set(pixels).size, picture: canvas.toDataURL() };
      }),
    );
  const before = await look();
  await expect.poll(async () => (await look())[0].frame, { timeout: 60_000 }).toBeGreaterThan(before[0].frame + 3);
  const after = await look();

  for (const tiles of [before, after]) expect(new Set(tiles.map(({ frame }) => frame)).size).toBe(1);
  after.forEach(({ colours, picture }, i) => {
    expect(colours).toBeGreaterThan(100);
    expect(picture).not.toBe(before[i].picture);
  });
  const [topLeft, topRight, bottomLeft] = after;
  expect(topRight.left - topLeft.right).toBeGreaterThan(5);
  expect(bottomLeft.top - topLeft.bottom).toBeGreaterThan(5);
  expect(problems).toEqual([]);
  expect([await demo.stop(), demo.stderr]).toEqual([0, '']);
});
