// The arithmetic of placing, recording and shading a draw, which is quicker here than in JavaScript, with its map checks and boxed doubles.
export { shadeByRamp, writeExactGradient } from './gradients';
export { locatePaint, PAINT_SPACE } from './paint-space';
export { EXTENT, place, PLACEMENT, SECOND_PLACEMENT, setExtent, setRegion } from './place';
export { addPlaced, addUnplaced, colourDraw, finishDraw, recordRun } from './record';
export { bucketOf, toleranceOf } from './scale-bucket';
