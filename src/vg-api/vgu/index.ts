// The utility library, which the package exports as `vgu`. Each C function is named without its prefix.

export { arc, ellipse, line, polygon, rect, roundRect } from './shapes.js';
export { computeWarpQuadToQuad, computeWarpQuadToSquare, computeWarpSquareToQuad } from './warps.js';
