// The arithmetic of recording a draw, which is quicker here than in JavaScript, with its map checks and boxed doubles.
export { shadeByRamp, writeExactGradient } from './gradients';
export { locatePaint, PAINT_SPACE } from './paint-space';
export { place, setExtent, setMatrix, setRegion } from './place';
export {
  addDraw,
  addMeasured,
  addRun,
  describeShape,
  measure,
  placeAndAdd,
  PLACEMENT,
  SECOND_PLACEMENT,
} from './record';
