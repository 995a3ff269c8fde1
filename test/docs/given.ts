// What a ```ts fragment may use without making it. It is loaded before the fragment, and before nothing else.

import * as files from 'node:fs/promises';
import * as queenvg from 'queenvg';
import { Scene } from 'queenvg/scene';

declare global {
  const readFile: typeof files.readFile;
  const renderSvg: typeof queenvg.renderSvg;
  const bytes: Uint8Array;
  const scene: Scene;
  const url: string;
  const layout: Parameters<typeof queenvg.connectWall>[0];
}

const server = process.env.SERVER_URL;

Object.assign(globalThis, {
  readFile: files.readFile,
  renderSvg: queenvg.renderSvg,
  bytes: await files.readFile('logo.svg'),
  scene: new Scene(queenvg.createContext({ width: 640, height: 480 })),
  url: server,
  layout: { tiles: [0, 64].map((x) => ({ url: server, x, y: 0, width: 64, height: 64 })) },
});
