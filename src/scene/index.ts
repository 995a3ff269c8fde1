// The public names of `queenvg/scene`.

export { type Affine, compose, IDENTITY, invert, type Point, rotation, scaling, translation } from './affine.js';
export { Animation, cubicBezier, type Easing, EASINGS, type Keyframe, type Pose } from './animation.js';
export type { Rect } from './bounds.js';
export type { Camera } from './camera.js';
export type { BlendMode } from './drawing/blend-modes.js';
export type { Filter, FilterLayer } from './filter.js';
export * as effects from './filters/effects.js';
export { FilterGraph } from './filters/graph.js';
export type { ColourSpace, FilterInput, Light, Primitive } from './filters/primitives.js';
export { GeometryBuilder } from './geometry-builder.js';
export { Geometry } from './geometry.js';
export { Bitmap, type BitmapOptions } from './nodes/bitmap.js';
export { Group, type GroupOptions } from './nodes/group.js';
export { type Mask, type NodeOptions, SceneNode } from './nodes/node.js';
export { Shape, type ShapeOptions } from './nodes/shape.js';
export type { Colour, ColourStop, Fill, LinearGradient, Paint, Pattern, RadialGradient, Stroke } from './paint.js';
export { Scene, type SceneOptions } from './scene.js';
export { Text, type TextStyle } from './nodes/text.js';
export type { GenericFamilies } from './text/families.js';
export { type FontBook, loadFonts } from './text/font-book.js';
