/** `together` says that other files are being drawn at the same time, so a renderer uses its asynchronous calls. */
export type Render = (
  svg: Buffer,
  options: { scale: number; font?: string; together?: boolean },
) => Promise<Uint8Array>;

/** QueenVG first, then resvg-js, then sharp. */
export const RENDERERS: Record<string, () => Promise<Render>>;
