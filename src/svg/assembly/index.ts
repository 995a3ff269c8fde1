// The reader of path data, for `../values/path-data.ts`.
export { readPath } from './path-data';
export { HULL } from './outline';
