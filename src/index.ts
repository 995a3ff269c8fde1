// The public names of the package.

export * from './portable.js';
export * from './svg/index.js';
