// Shows a program's frames on a web page, served on loopback.

import { newToken } from '../../remote/server/token.js';
import { listenOnWeb } from '../../remote/server/web.js';
import { Viewer } from '../../remote/viewer/viewer.js';
import { imageOf, type Output } from './frame.js';

export interface View {
  readonly url: string;
  readonly show: Output;
  close(): void;
}

/** Every frame is read, since a program may draw one and then wait for a key. */
export async function openView(name: string, port: number): Promise<View> {
  const viewer = new Viewer(name);
  const web = await listenOnWeb({ port }, newToken(), viewer);
  let number = 0;
  return {
    url: web.viewerUrl,
    show(shown) {
      const frame = { ...imageOf(shown), number: ++number, times: shown.times };
      viewer.show([{ id: 1, name, frame }]);
    },
    close: () => web.close(),
  };
}
