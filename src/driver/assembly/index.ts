// The arithmetic of recording a draw, which takes WebAssembly a third of the instructions that it takes JavaScript.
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
