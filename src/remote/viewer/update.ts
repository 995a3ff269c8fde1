// What a viewer's page is sent: this as text, then the RGBA bytes of each panel that is fresh. It answers when it has painted.

import type { FrameTimes } from '../server/frame.js';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** The top left corner of a tile, with y down. */
export interface Place {
  readonly x: number;
  readonly y: number;
}

export interface PanelUpdate extends Size {
  readonly id: number;
  readonly name: string;
  readonly place: Place | undefined;
  readonly reduction: number;
  readonly number: number;
  readonly times: FrameTimes;
  readonly fresh: boolean;
}

export interface Update {
  readonly title: string;
  /** The whole surface, if the panels are the tiles of one. */
  readonly wall: Size | undefined;
  readonly panels: readonly PanelUpdate[];
}
