/** Tessellations and ramps are cached, and draws are batched. Neither may ever show. */
import { expect, test, vi } from 'vitest';
import { Placement } from '../../src/driver/batches/placement.js';
import { GradientRecord, ShapeRecord } from '../../src/driver/generated/layouts.js';
import { CacheMemory } from '../../src/driver/memory/cache-memory.js';
import { type Context, createContext, MACHINES, VG } from '../../src/index.js';
import {
  largestDifference,
  newPath,
  polygonPath,
  Random,
  randomScene,
  render,
  type Scene,
  usePaint,
} from '../support/scenes.js';

function objectsIn(vg: Context) {
  const path = newPath(vg);
  vg.appendPathData(path, [VG.MOVE_TO_ABS, VG.CUBIC_TO_ABS], [10, 10, 200, 0, -50, 140, 120, 100]);
  const paint = usePaint(vg);
  vg.setParameteri(paint, VG.PAINT_TYPE, VG.PAINT_TYPE_LINEAR_GRADIENT);
  vg.setParameterfv(paint, VG.PAINT_LINEAR_GRADIENT, [0, 0, 120, 100]);
  vg.setParameterfv(paint, VG.PAINT_COLOR_RAMP_STOPS, [0, 1, 0, 0, 1, 0.5, 0, 1, 0, 1, 0.51, 0, 0, 1, 0.5]);
  const draw = (scale = 1) => {
    vg.loadIdentity();
    vg.scale(scale, scale);
    // A path takes three ways through the driver: to make its shape, to make that one's record, and to use it.
    for (let i = 0; i < 3; i++) vg.drawPath(path, VG.FILL_PATH | VG.STROKE_PATH);
  };
  return { vg, path, paint, draw };
}
type Change = (objects: ReturnType<typeof objectsIn>) => void;

const CHANGES: Record<string, Change> = {
  'more segments': ({ vg, path }) => vg.appendPathData(path, [VG.LINE_TO_ABS], [190, 20]),
  'a cleared path': ({ vg, path }) => vg.clearPath(path, VG.PATH_CAPABILITY_ALL),
  'other stops': ({ vg, paint }) => vg.setParameterfv(paint, VG.PAINT_COLOR_RAMP_STOPS, [0, 0, 1, 1, 1, 1, 1, 0, 1, 0]),
  'a straight ramp': ({ vg, paint }) => vg.setParameteriv(paint, VG.PAINT_COLOR_RAMP_PREMULTIPLIED, [0]),
  'another line': ({ vg, paint }) => vg.setParameterfv(paint, VG.PAINT_LINEAR_GRADIENT, [90, 0, 10, 60]),
  'a radial gradient': ({ vg, paint }) => vg.setParameteri(paint, VG.PAINT_TYPE, VG.PAINT_TYPE_RADIAL_GRADIENT),
  'a wider pen': ({ vg }) => vg.setf(VG.STROKE_LINE_WIDTH, 9),
  'round caps': ({ vg }) => vg.seti(VG.STROKE_CAP_STYLE, VG.CAP_ROUND),
  dashes: ({ vg }) => vg.setfv(VG.STROKE_DASH_PATTERN, [5, 5]),
};

const same = (a: Scene, b: Scene) => expect(largestDifference(render(a, { hostThreads: 2 }), render(b))).toBe(0);
const wipe = (vg: Context) => vg.clear(0, 0, vg.width, vg.height);

test('a path is placed for its first two draws at a scale, and not for later ones', () => {
  const place = vi.spyOn(Placement.prototype, 'place');
  render((vg) => {
    const { draw } = objectsIn(vg);
    for (const scale of [1, 1, 1.01, 0.5, 0.5]) draw(scale);
  });
  const [scales, shapes, draws] = [2, 2, 2];
  expect(place).toHaveBeenCalledTimes(scales * shapes * draws);
  place.mockRestore();
});

test('a shape that was made while a mask was being stored still knows where it is', () => {
  same(
    (vg) => {
      const { draw } = objectsIn(vg);
      vg.mask(VG.INVALID_HANDLE, VG.CLEAR_MASK, 20, 20, 10, 10);
      vg.seti(VG.MASKING, VG.TRUE);
      draw();
      vg.seti(VG.MASKING, VG.FALSE);
      wipe(vg);
      draw();
      draw();
    },
    (vg) => {
      const { draw } = objectsIn(vg);
      draw();
      draw();
    },
  );
});

test('a singular matrix draws nothing, though the path has a shape for its scale', () => {
  same(
    (vg) => {
      const { path, draw } = objectsIn(vg);
      draw();
      vg.loadMatrix([0.6, 0.8, 0, 0, 0, 0, 0.3, 0.3, 1]);
      vg.drawPath(path, VG.FILL_PATH | VG.STROKE_PATH);
    },
    (vg) => objectsIn(vg).draw(),
  );
});

test('a picture does not depend on the scales that were drawn before it', () => {
  for (const scales of [[1.01], [0.99], [0.1, 0.2, 0.4, 0.7, 1, 1.5, 2.5, 4, 7, 11, 19, 1e5]]) {
    same(
      (vg) => {
        const { draw } = objectsIn(vg);
        for (const scale of scales) draw(scale);
        wipe(vg);
        draw();
      },
      (vg) => objectsIn(vg).draw(),
    );
  }
});

test('a shape that a context with a finer tolerance has cached is binned in full at a larger scale', () => {
  const [cold, warm] = [false, true].map((warms) => {
    const fine = createContext({ width: 64, height: 64, tolerance: 0.05 });
    const vg = createContext({ width: 128, height: 192, share: fine });
    const zigzag = polygonPath(vg, [Array.from({ length: 200 }, (_, i) => [i / 4, (i % 2) * 80])]);
    for (let i = 0; warms && i < 2; i++) fine.drawPath(zigzag, VG.FILL_PATH);
    vg.drawPath(
      polygonPath(vg, [
        [
          [0, 0],
          [9, 0],
          [0, 9],
        ],
      ]),
      VG.FILL_PATH,
    );
    vg.scale(2, 2);
    for (let i = 0; i < 100; i++) vg.drawPath(zigzag, VG.FILL_PATH);
    const pixels = vg.toRgba();
    vg.close();
    fine.close();
    return pixels;
  });
  expect(largestDifference(warm, cold)).toBe(0);
});

/** Mostly beside the region's sides, where culling decides; sometimes past the guard band. */
function stamps(reusesPaths: boolean): Scene {
  return (vg) => {
    const random = new Random(7);
    const outlines = [4, 4, 30, 30, 300].map((reach) => random.around(7, random.around(1, [0, 0], 20)[0], reach));
    const paths = outlines.map((points) => polygonPath(vg, [points]));
    vg.setf(VG.STROKE_LINE_WIDTH, 3);
    for (let draw = 0; draw < 1500; draw++) {
      const index = random.pick([0, 1, 2, 3, 4]);
      const [x, y] = random.around(1, [100, 75], random.pick([140, 140, 140, 20_000]))[0];
      usePaint(vg, [...random.colour().slice(0, 3), index === 4 ? 0.02 : 0.5]);
      vg.loadIdentity();
      vg.translate(x, y);
      vg.rotate(random.between(0, 360));
      vg.scale(1, random.pick([1, -1, 0.1]));
      const path = reusesPaths ? paths[index] : polygonPath(vg, [outlines[index]]);
      vg.drawPath(path, random.pick([VG.FILL_PATH, VG.STROKE_PATH]));
    }
  };
}

test.each([undefined, { x: 43, y: 21, width: 90, height: 70 }])(
  'a cached shape, which the cores cull, shows wherever a new one does: region %o',
  (region) => {
    const reused = render(stamps(true), { region, hostThreads: 2 });
    expect(largestDifference(reused, render(stamps(false), { region }))).toBe(0);
  },
);

test.each(Object.entries(CHANGES))('%s: the next draw changes, and the last one does not', (_, change) => {
  same(
    (vg) => {
      const objects = objectsIn(vg);
      objects.draw();
      change(objects);
      objects.draw(0.95);
    },
    (vg) => {
      objectsIn(vg).draw();
      vg.finish();
      const objects = objectsIn(vg);
      change(objects);
      objects.draw(0.95);
    },
  );
});

test('a changed path that is stroked first does not keep its old fill', () => {
  const [fresh, changed] = [0, 1].map((earlierDraws): Scene => (vg) => {
    const { path, draw } = objectsIn(vg);
    if (earlierDraws) draw();
    wipe(vg);
    vg.appendPathData(path, [VG.LINE_TO_ABS], [190, 20]);
    vg.drawPath(path, VG.STROKE_PATH);
    vg.drawPath(path, VG.FILL_PATH);
  });
  same(changed, fresh);
});

test('a destroyed path gives back the records of its shapes', () => {
  const overBudget = vi.spyOn(CacheMemory.prototype, 'overBudget', 'get');
  render((vg) => {
    const { path, draw } = objectsIn(vg);
    for (const scale of [0.1, 0.2, 0.4, 0.7, 1, 1.5, 2.5, 4]) draw(scale);
    const { records } = overBudget.mock.contexts[0] as CacheMemory;
    const withPath = records.usedBytes;
    vg.destroyPath(path);
    const [lists, shapesPerList] = [2, 6];
    expect([withPath, records.usedBytes]).toEqual([
      GradientRecord.BYTES + lists * shapesPerList * ShapeRecord.BYTES,
      GradientRecord.BYTES,
    ]);
  });
  overBudget.mockRestore();
});

test('a draw outlives its path and its paint, while others take their memory', () => {
  const thenOthers =
    (after: Change): Scene =>
    (vg) => {
      const objects = objectsIn(vg);
      objects.draw();
      after(objects);
      for (const scale of [0.3, 0.2, 0.1]) objectsIn(vg).draw(scale);
    };
  same(
    thenOthers(({ vg, path, paint }) => {
      vg.destroyPath(path);
      vg.destroyPaint(paint);
    }),
    thenOthers(({ vg }) => vg.finish()),
  );
});

test('emptying the caches between any two draws changes nothing', () => {
  const scene: Scene = (vg) => {
    const { draw } = objectsIn(vg);
    for (const scale of [1, 0.5, 1, 0.5]) draw(scale);
  };
  const expected = render(scene);
  const overBudget = vi.spyOn(CacheMemory.prototype, 'overBudget', 'get').mockReturnValue(true);
  const evicted = render(scene, { hostThreads: 2 });
  expect(overBudget).toHaveBeenCalled();
  overBudget.mockRestore();
  expect(largestDifference(evicted, expected)).toBe(0);
});

test('emptying the caches forgets the records of shapes too', () => {
  const sceneWith =
    (between: () => void): Scene =>
    (vg) => {
      const [first, second] = [objectsIn(vg), objectsIn(vg)];
      vg.appendPathData(second.path, [VG.LINE_TO_ABS], [190, 20]);
      first.draw();
      between();
      second.draw();
      first.draw();
    };
  const overBudget = vi.spyOn(CacheMemory.prototype, 'overBudget', 'get');
  same(
    sceneWith(() => overBudget.mockReturnValueOnce(true)),
    sceneWith(() => undefined),
  );
  overBudget.mockRestore();
});

test('ramps that the GMB has no room for are read from system memory', () => {
  const machine = { ...MACHINES.paper, gmbVectors: 1100 };
  expect(largestDifference(render(randomScene(5), { machine }), render(randomScene(5)))).toBe(0);
});
