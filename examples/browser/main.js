// The Tiger, panned and zoomed in a browser. Run it with `npx vite examples/browser`, after `npm run build`.
import { createContext } from 'queenvg';
import tigerSvg from '../../assets/tiger/tiger.svg?raw';
import { prepareArtwork } from './artwork.js';

const tiger = new DOMParser().parseFromString(tigerSvg, 'image/svg+xml').documentElement;
const page = tiger.viewBox.baseVal;
const canvas = document.querySelector('canvas');
const readout = document.querySelector('output');
/** Where the artwork's origin is on the page, and the page's pixels to each of its units. */
const view = { scale: Math.min(innerWidth / page.width, innerHeight / page.height), x: 0, y: 0 };
view.x = (innerWidth - view.scale * page.width) / 2;
view.y = (innerHeight - view.scale * page.height) / 2;

let vg;
let drawTiger;
let frameRequested = false;

function resize() {
  canvas.width = Math.round(innerWidth * devicePixelRatio);
  canvas.height = Math.round(innerHeight * devicePixelRatio);
  vg?.close();
  vg = createContext({ width: canvas.width, height: canvas.height });
  drawTiger = prepareArtwork(vg, tiger);
  requestFrame();
}

function requestFrame() {
  if (!frameRequested) requestAnimationFrame(drawFrame);
  frameRequested = true;
}

function drawFrame() {
  frameRequested = false;
  const start = performance.now();
  const { width, height } = canvas;
  const [scale, x, y] = [view.scale, view.x, view.y].map((value) => value * devicePixelRatio);
  vg.clear(0, 0, width, height);
  // OpenVG's y points up, and the page's down.
  vg.loadMatrix([scale, 0, 0, 0, -scale, 0, x, height - y, 1]);
  drawTiger();
  canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(vg.toRgba().buffer), width), 0, 0);
  readout.value = `${view.scale.toFixed(2)}x in ${(performance.now() - start).toFixed(1)} ms`;
}

canvas.addEventListener('pointermove', (event) => {
  if (!event.buttons) return;
  view.x += event.movementX;
  view.y += event.movementY;
  requestFrame();
});

canvas.addEventListener('wheel', (event) => {
  event.preventDefault();
  const zoom = 2 ** (-event.deltaY / 400);
  view.scale *= zoom;
  view.x = event.clientX + zoom * (view.x - event.clientX);
  view.y = event.clientY + zoom * (view.y - event.clientY);
  requestFrame();
});

addEventListener('resize', resize);
resize();
