export type Render = (svg: Buffer, options: { scale: number; font?: string }) => Promise<Uint8Array>;

/** QueenVG first, then resvg-js, then sharp. */
export const RENDERERS: Record<string, () => Promise<Render>>;
