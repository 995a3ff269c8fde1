// A wall on one machine: a local server for each tile, and one page that shows them all.

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Frame } from '../server/frame.js';
import { startServer } from '../server/server.js';
import { newToken } from '../server/token.js';
import { listenOnWeb } from '../server/web.js';
import { type Panel, Viewer } from '../viewer/viewer.js';
import type { WallLayout } from './layout.js';

const WIDEST = 1280;
const TALLEST = 720;
const BEZEL = 16;
const MOST_FRAMES_AHEAD = 4;

export interface DemoWall {
  /** It holds the servers' tokens, in a folder that only the user can read. */
  readonly layoutFile: string;
  readonly viewerUrl: string;
  close(): Promise<void>;
}

export async function startDemoWall(columns: number, rows: number, port: number): Promise<DemoWall> {
  const scale = Math.max(columns, rows);
  const size = { width: Math.floor(WIDEST / scale), height: Math.floor(TALLEST / scale) };
  const wall = { width: columns * (size.width + BEZEL) - BEZEL, height: rows * (size.height + BEZEL) - BEZEL };
  const viewer = new Viewer(`QueenVG wall, ${columns}×${rows}`, { wall });
  const web = await listenOnWeb({ port }, newToken(), viewer);

  const folder = mkdtempSync(join(tmpdir(), 'queenvg-wall-'));
  const places = Array.from({ length: columns * rows }, (_, i) => ({
    x: (i % columns) * (size.width + BEZEL),
    y: Math.floor(i / columns) * (size.height + BEZEL),
  }));
  const collect = frameCollector(places.length, viewer);
  const servers = await Promise.all(
    places.map((place, id) => {
      const onFrame = (frame: Frame): void => collect({ id, name: `Server ${id + 1}`, place, frame });
      return startServer({ socket: join(folder, `${id}.sock`), hostThreads: 1, onFrame });
    }),
  );
  const layout: WallLayout = { tiles: servers.map(({ url }, i) => ({ url, ...places[i], ...size })) };
  const layoutFile = join(folder, 'layout.json');
  writeFileSync(layoutFile, JSON.stringify(layout));
  return {
    layoutFile,
    viewerUrl: web.viewerUrl,
    async close() {
      web.close();
      await Promise.all(servers.map((server) => server.close()));
      rmSync(folder, { recursive: true });
    },
  };
}

/** Shows the tiles of a frame once all are in. If one has stopped coming, the rest go on a few frames behind. */
function frameCollector(tileCount: number, viewer: Viewer): (panel: Panel) => void {
  const waiting = Array.from({ length: tileCount }, (): Panel[] => []);
  return (panel) => {
    const isFarAhead = waiting[panel.id].push(panel) > MOST_FRAMES_AHEAD;
    if (isFarAhead || waiting.every(({ length }) => length > 0))
      viewer.show(waiting.flatMap((queue) => queue.splice(0, 1)));
  };
}
