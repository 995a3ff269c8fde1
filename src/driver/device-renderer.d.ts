import type { MachineOptions } from '../gpgpu-sim/machine.js';
import type { Renderer } from './renderer.js';

export declare function createRenderer(options: MachineOptions): Renderer;
