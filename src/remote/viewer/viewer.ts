// Shows frames on web pages. It keeps only the latest of each panel, and a page gets more only when it has painted
// the last, so a slow one skips frames and nothing queues.

import type { WebSocket } from 'ws';
import type { Frame } from '../server/frame.js';
import type { Place, Size, Update } from './update.js';

export interface Panel {
  readonly id: number;
  readonly name: string;
  readonly frame: Frame;
  readonly place?: Place;
}

interface Page {
  readonly socket: WebSocket;
  isReady: boolean;
  /** The frame number that it has of each panel. */
  has: Map<number, number>;
  version: number;
}

export interface ViewerOptions {
  /** The whole surface, if the panels are the tiles of one. */
  readonly wall?: Size;
  /** A page has seen all that there is. */
  onWaiting?(): void;
  /** The last page has closed. */
  onDeserted?(): void;
}

export class Viewer {
  private readonly panels = new Map<number, Panel>();
  private readonly pages = new Set<Page>();
  private retired: number | undefined = undefined;
  private version = 0;

  constructor(
    private readonly title: string,
    private readonly options: ViewerOptions = {},
  ) {}

  get isWatched(): boolean {
    return this.pages.size > 0;
  }

  get isWaiting(): boolean {
    return [...this.pages].some(({ isReady }) => isReady);
  }

  addPage(socket: WebSocket): void {
    const page: Page = { socket, isReady: true, has: new Map(), version: -1 };
    this.pages.add(page);
    socket.on('error', () => socket.terminate());
    socket.on('close', () => {
      this.pages.delete(page);
      if (!this.isWatched) this.options.onDeserted?.();
    });
    socket.on('message', () => {
      // Whatever a page says, it has not painted what it has yet to be sent.
      if (socket.bufferedAmount > 0) return;
      page.isReady = true;
      this.update(page);
    });
    this.update(page);
  }

  /** Panels that are shown together are painted together. */
  show(panels: readonly Panel[]): void {
    for (const panel of panels) {
      if (!this.panels.has(panel.id)) this.retire(undefined);
      this.panels.set(panel.id, panel);
    }
    this.version++;
    for (const page of this.pages) this.update(page);
  }

  /** The panel's last frame stays until another panel comes or goes. */
  retire(id: number | undefined): void {
    if (id !== undefined && !this.panels.has(id)) return;
    if (this.retired !== undefined) this.panels.delete(this.retired);
    this.retired = id;
  }

  private update(page: Page): void {
    if (!page.isReady) return;
    if (page.version === this.version) {
      this.options.onWaiting?.();
      return;
    }
    const panels = [...this.panels.values()];
    const isFresh = ({ id, frame }: Panel): boolean => page.has.get(id) !== frame.number;
    const update: Update = {
      title: this.title,
      wall: this.options.wall,
      panels: panels.map((panel) => {
        const { id, name, place, frame } = panel;
        const { width, height, reduction = 1, number, times } = frame;
        return { id, name, place, width, height, reduction, number, times, fresh: isFresh(panel) };
      }),
    };
    page.socket.send(JSON.stringify(update));
    for (const { frame } of panels.filter(isFresh)) page.socket.send(frame.data);
    page.has = new Map(panels.map(({ id, frame }) => [id, frame.number]));
    page.version = this.version;
    page.isReady = false;
  }
}
