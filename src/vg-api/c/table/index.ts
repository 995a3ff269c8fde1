// The C functions of each file in `chapters/`. In the order of the specification.

export { DRAWING_CONTEXT } from './drawing-context.js';
export { SURFACES } from './surfaces.js';
export { SHARED_CONTEXTS } from './shared-contexts.js';
export { PARAMETERS } from './parameters.js';
export { MATRICES } from './matrices.js';
export { MASKING } from './masking.js';
export { CLEARING } from './clearing.js';
export { PATHS } from './paths.js';
export { PATH_OPERATIONS } from './path-operations.js';
export { PAINT } from './paint.js';
export { IMAGES } from './images.js';
export { SURFACE_PIXELS } from './surface-pixels.js';
export { TEXT } from './text.js';
export { FILTERS, SVG_FILTERS } from './filters.js';
export { QUERIES } from './queries.js';
export { UTILITIES } from './vgu.js';
