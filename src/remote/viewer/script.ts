// The script of the viewer's page. It runs in the browser, and writes what clients supply only as text.

import type { PanelUpdate, Size, Update } from './update.js';

const [heading] = document.getElementsByTagName('h1');
const [status] = document.getElementsByTagName('output');
const [stage] = document.getElementsByTagName('main');
const [template] = document.getElementsByTagName('template');
const figures = new Map<number, HTMLElement>();

function figureFor(id: number): HTMLElement {
  const figure = figures.get(id) ?? stage.appendChild(template.content.children[0].cloneNode(true) as HTMLElement);
  figures.set(id, figure);
  return figure;
}

function captionOf({ width, height, reduction, number, times }: PanelUpdate): string {
  return [
    `${width}×${height}${reduction > 1 ? ` (reduced ${reduction} times)` : ''}`,
    `frame ${number}`,
    `${times.framesPerSecond.toFixed(1)} frames/s`,
    `transfer ${times.transferMs.toFixed(2)} ms (${(times.bytes / 1000).toFixed(1)} kB)`,
    `render ${times.renderMs.toFixed(2)} ms`,
  ].join(' · ');
}

function paint(panel: PanelUpdate, pixels: ArrayBuffer, wall: Size | undefined): void {
  const { width, height, place } = panel;
  const figure = figureFor(panel.id);
  const [canvas] = figure.getElementsByTagName('canvas');
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(pixels), width, height), 0, 0);
  figure.getElementsByTagName('b')[0].textContent = panel.name;
  figure.getElementsByTagName('span')[0].textContent = captionOf(panel);
  if (wall === undefined || place === undefined) return;
  const share = (part: number, whole: number): string => `${(100 * part) / whole}%`;
  Object.assign(figure.style, {
    left: share(place.x, wall.width),
    top: share(place.y, wall.height),
    width: share(width, wall.width),
    height: share(height, wall.height),
  });
}

function show({ title, wall, panels }: Update, pictures: ArrayBuffer[]): void {
  document.title = heading.textContent = title;
  status.textContent = panels.length === 0 ? 'Waiting for a client to present a frame' : 'Live';
  stage.classList.toggle('wall', wall !== undefined);
  if (wall) stage.style.setProperty('--aspect', String(wall.width / wall.height));
  for (const [id, figure] of figures) {
    if (panels.some((panel) => panel.id === id)) continue;
    figure.remove();
    figures.delete(id);
  }
  panels.filter(({ fresh }) => fresh).forEach((panel, i) => paint(panel, pictures[i], wall));
}

function watch(): void {
  const socket = new WebSocket(`${location.origin.replace('http', 'ws')}/frames${location.search}`);
  let update: Update;
  let pictures: ArrayBuffer[] = [];
  socket.binaryType = 'arraybuffer';
  socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
    if (typeof data === 'string') [update, pictures] = [JSON.parse(data) as Update, []];
    else pictures.push(data);
    if (pictures.length < update.panels.filter(({ fresh }) => fresh).length) return;
    requestAnimationFrame(() => {
      show(update, pictures);
      socket.send('next');
    });
  };
  socket.onclose = () => {
    status.textContent = 'The server has gone. Trying again…';
    setTimeout(watch, 1000);
  };
}

watch();
