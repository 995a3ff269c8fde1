// Every class exported here adds its methods to `Context`. In the order of the specification.

export { DrawingContextCalls } from './drawing-context.js';
export { SurfaceCalls } from './surfaces.js';
export { SharedContextCalls } from './shared-contexts.js';
export { ParameterCalls } from './parameters.js';
export { MatrixCalls } from './matrices.js';
export { MaskingCalls } from './masking.js';
export { ClearingCalls } from './clearing.js';
export { PathCalls } from './paths.js';
export { PathOperationCalls } from './path-operations.js';
export { PaintCalls } from './paint.js';
export { ImageCalls } from './images.js';
export { SurfacePixelCalls } from './surface-pixels.js';
export { TextCalls } from './text.js';
export { FilterCalls } from './filters.js';
export { SvgFilterCalls } from './svg-filters.js';
export { QueryCalls } from './queries.js';
