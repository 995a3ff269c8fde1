// The public names of the package.
import * as client from './remote/client/connect.js';
import * as recorder from './remote/trace/record.js';
import * as reader from './remote/trace/replay.js';
import * as wall from './remote/wall/connect-wall.js';

export * from './portable.js';
export * from './svg/index.js';
export type { ConnectOptions } from './remote/client/connect.js';
export { ConnectionError } from './remote/client/link.js';
export type { ReplayOptions, Trace } from './remote/trace/replay.js';
export { ProtocolError } from './remote/wire/messages.js';
export type { WallOptions } from './remote/wall/connect-wall.js';
export type { WallLayout } from './remote/wall/layout.js';

// Named only inside calls, the remote code is loaded by the first of them, and so never by most programs.
export const connect: typeof client.connect = (...args) => client.connect(...args);
export const record: typeof recorder.record = (...args) => recorder.record(...args);
export const readTrace: typeof reader.readTrace = (...args) => reader.readTrace(...args);
export const connectWall: typeof wall.connectWall = (...args) => wall.connectWall(...args);
