import type { Matrix } from '../../geometry/matrix.js';
import { PaintType } from '../../kernels/shared/modes.js';
import type { Paint } from './paint.js';

/** A focus on the circle itself would divide by zero; section 9.3.2 allows moving it inwards. */
const FARTHEST_FOCUS = 0.999;
/** Circles this near to touching do touch. Otherwise a rounding error would decide which of two roots shows. */
const TOUCHING = 2 ** -11;

/** `perColumn` x column + `perRow` x row + `constant`, at the centre of that pixel. */
export class LinearForm {
  perColumn = 0;
  perRow = 0;
  constant = 0;

  set(perColumn: number, perRow: number, constant: number): void {
    this.perColumn = perColumn;
    this.perRow = perRow;
    this.constant = constant;
  }
}

/** A gradient between two circles, unless the first lies inside the second. The fields are those of `Gradient`. */
export interface Cone {
  readonly firstRadius: number;
  readonly growth: number;
  readonly curvature: number;
}

/** A gradient function on the surface, as t + |(u, v)|. For a linear gradient, u and v are 0. */
export class GradientForms {
  readonly t = new LinearForm();
  readonly u = new LinearForm();
  readonly v = new LinearForm();
  /** The most pixels that the function takes to rise by 1. It is 0 where the function is 1 everywhere. */
  lengthPixels = 0;
  /** Set if the function is not of that form. Then (u, v) is the way from the focus, and t is for `twoCircleOffset`. */
  cone: Cone | undefined = undefined;
  /** Paint space's x and y. */
  readonly x = new LinearForm();
  readonly y = new LinearForm();
  /** A gradient is first described in paint space, measuring from this point. */
  private originX = 0;
  private originY = 0;

  /** Finds paint space, and returns whether the two matrices have an inverse. */
  locate(toSurface: Matrix, toUser: Matrix): boolean {
    const sx = toSurface.sx * toUser.sx + toSurface.shx * toUser.shy;
    const shy = toSurface.shy * toUser.sx + toSurface.sy * toUser.shy;
    const shx = toSurface.sx * toUser.shx + toSurface.shx * toUser.sy;
    const sy = toSurface.shy * toUser.shx + toSurface.sy * toUser.sy;
    const column = 0.5 - (toSurface.sx * toUser.tx + toSurface.shx * toUser.ty + toSurface.tx);
    const row = 0.5 - (toSurface.shy * toUser.tx + toSurface.sy * toUser.ty + toSurface.ty);
    const inverse = 1 / (sx * sy - shx * shy);
    const { x, y } = this;
    x.perColumn = sy * inverse;
    x.perRow = -shx * inverse;
    y.perColumn = -shy * inverse;
    y.perRow = sx * inverse;
    x.constant = x.perColumn * column + x.perRow * row;
    y.constant = y.perColumn * column + y.perRow * row;
    return Number.isFinite(inverse);
  }

  /** After `locate`. */
  describe(paint: Paint): void {
    const { t, u, v } = this;
    this.cone = undefined;
    this.lengthPixels = t.perColumn = t.perRow = 0;
    t.constant = 1;
    u.perColumn = u.perRow = u.constant = v.perColumn = v.perRow = v.constant = 0;
    if (paint.type === PaintType.LinearGradient) this.describeLinear(paint.linear);
    else this.describeRadial(paint);
  }

  private describeLinear(line: readonly number[]): void {
    const dx = line[2] - line[0];
    const dy = line[3] - line[1];
    const lengthSquared = dx * dx + dy * dy;
    if (lengthSquared === 0) return;
    const { t } = this;
    this.originX = line[0];
    this.originY = line[1];
    t.set(dx / lengthSquared, dy / lengthSquared, 0);
    this.toSurface(t);
    this.lengthPixels = 1 / Math.sqrt(t.perColumn * t.perColumn + t.perRow * t.perRow);
  }

  /** With axes along and across the line from the centre to the focus, section 9.3.2's root is a plain length. */
  private describeRadial({ radial: circle, focalRadius }: Paint): void {
    const firstRadius = Math.max(0, focalRadius);
    const growth = Math.max(0, circle[4]) - firstRadius;
    const offsetX = circle[2] - circle[0];
    const offsetY = circle[3] - circle[1];
    const distance = Math.sqrt(offsetX * offsetX + offsetY * offsetY);
    if (focalRadius >= 0 && distance >= FARTHEST_FOCUS * growth) {
      this.describeCone(circle, firstRadius, growth, distance);
      return;
    }
    if (growth <= 0) return;
    const alongX = distance > 0 ? offsetX / distance : 1;
    const alongY = distance > 0 ? offsetY / distance : 0;
    const focus = Math.min(distance, FARTHEST_FOCUS * growth);
    const scale = 1 / (growth * growth - focus * focus);
    const across = Math.sqrt(scale);
    this.originX = circle[0] + focus * alongX;
    this.originY = circle[1] + focus * alongY;
    this.t.set(focus * scale * alongX, focus * scale * alongY, -firstRadius * growth * scale);
    this.u.set(growth * scale * alongX, growth * scale * alongY, -firstRadius * focus * scale);
    this.v.set(-across * alongY, across * alongX, 0);
    this.allToSurface();

    const { x, y } = this;
    const area = Math.abs(x.perColumn * y.perRow - x.perRow * y.perColumn);
    const longest = Math.max(x.perColumn ** 2 + x.perRow ** 2, y.perColumn ** 2 + y.perRow ** 2);
    this.lengthPixels = ((growth + focus) * Math.sqrt(longest)) / area;
  }

  /** Lengths are scaled to about 1, so that their fourth powers fit a float. */
  private describeCone(circle: readonly number[], firstRadius: number, growth: number, distance: number): void {
    const [centreX, centreY, focusX, focusY] = circle;
    const unit = 1 / (Math.max(distance, Math.abs(growth)) || 1);
    this.originX = focusX;
    this.originY = focusY;
    this.t.set((centreX - focusX) * unit * unit, (centreY - focusY) * unit * unit, firstRadius * growth * unit * unit);
    this.u.set(unit, 0, 0);
    this.v.set(0, unit, 0);
    this.allToSurface();
    const difference = (growth * unit) ** 2 - (distance * unit) ** 2;
    const curvature = Math.abs(difference) < TOUCHING ? 0 : difference;
    this.cone = { firstRadius: firstRadius * unit, growth: growth * unit, curvature };
  }

  private allToSurface(): void {
    this.toSurface(this.t);
    this.toSurface(this.u);
    this.toSurface(this.v);
  }

  /** Turns a form of the way from the origin in paint space into the same function of the column and the row. */
  private toSurface(form: LinearForm): void {
    const { x, y } = this;
    const { perColumn: perX, perRow: perY } = form;
    form.perColumn = perX * x.perColumn + perY * y.perColumn;
    form.perRow = perX * x.perRow + perY * y.perRow;
    form.constant += perX * (x.constant - this.originX) + perY * (y.constant - this.originY);
  }
}
