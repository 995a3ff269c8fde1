// The public names that need nothing of Node. They are the whole package in a browser.

export type { CoverageMix } from './driver/draw-state.js';
export type { Rect, RenderStatistics } from './driver/renderer.js';
export { type ScheduleName, type ScheduleOptions, SCHEDULES } from './driver/schedules/options.js';
export { loadSimulator } from './driver/simulator.js';
export { DeviceFault } from './gpgpu-sim/errors.js';
export { type Machine, type MachineName, type MachineOptions, MACHINES } from './gpgpu-sim/machine.js';
export type { PathBounds, PathPoint } from './vg-api/chapters/path-operations.js';
export type { Cause, Stage, TimingReport } from './gpgpu-sim/timing/report.js';
export type { Simulator, SimulatorOptions } from './gpgpu-sim/timing/timed-device.js';
export { type Bitfield, type Enum, VG } from './vg-api/constants.js';
export type { Context } from './vg-api/context.js';
export { createContext } from './vg-api/create-context.js';
export { type ErrorCode, VGError } from './vg-api/errors.js';
export type {
  Handle,
  VGContextQVG,
  VGFont,
  VGImage,
  VGMaskLayer,
  VGPaint,
  VGPath,
  VGSurfaceQVG,
} from './vg-api/handles.js';
export type { ContextOptions } from './vg-api/options.js';
export { VGU, type VGUArcType, type VGUErrorCode } from './vg-api/vgu/constants.js';
export * as vgu from './vg-api/vgu/index.js';
