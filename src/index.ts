// The public names of the package.

export * from './portable.js';
export * from './svg/index.js';
export { connect, type ConnectOptions } from './remote/client/connect.js';
export { ConnectionError } from './remote/client/link.js';
export { record } from './remote/trace/record.js';
export { readTrace, type ReplayOptions, type Trace } from './remote/trace/replay.js';
export { ProtocolError } from './remote/wire/messages.js';
export { connectWall, type WallOptions } from './remote/wall/connect-wall.js';
export type { WallLayout } from './remote/wall/layout.js';
