// The lighting kernel's table.
import { Lighting } from '../../kernels/generated/layouts.js';
import { LightType } from '../../kernels/shared/filters.js';
import { toLinear } from '../colour.js';
import type { Scene } from './filter.js';
import type { Passes } from './passes.js';

function unit(vector: readonly number[]): number[] {
  const length = Math.hypot(...vector) || 1;
  return vector.map((component) => component / length);
}

export function lightingTable(passes: Passes, scene: Scene, linear: boolean): number {
  const { type, position, constant } = scene;
  const table = new Lighting(passes.memory, passes.table(Lighting.BYTES));
  table.type = type;
  table.surfaceScale = scene.surfaceScale;
  table.specularExponent = scene.specularExponent ?? 1;
  [table.red, table.green, table.blue] = scene.colour.map((value) => constant * (linear ? toLinear(value) : value));
  [table.x, table.y, table.z] = type === LightType.Distant ? unit(position) : position;
  [table.aimX, table.aimY, table.aimZ] = unit(scene.pointsAt.map((component, i) => component - position[i]));
  table.focus = scene.focus;
  table.coneCosine = Math.cos((scene.coneDegrees * Math.PI) / 180);
  return table.address;
}
