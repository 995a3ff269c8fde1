// An animated scene: planets and their moons go round the Tiger, while the camera draws back. It writes one PNG a frame.
// Run it from the project's folder: node examples/orrery/main.js [folder]
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createContext, loadSvg, VG } from 'queenvg';
import { Animation, compose, EASINGS, Geometry, Group, scaling, Scene, Shape, translation } from 'queenvg/scene';

const SECONDS = 4;
const FRAMES_PER_SECOND = 12;
const PLANETS = [
  { name: 'rust', orbit: 110, radius: 12, turns: 3, colour: [0.9, 0.4, 0.2, 1] },
  { name: 'ocean', orbit: 165, radius: 17, turns: 2, colour: [0.2, 0.6, 1, 1] },
  { name: 'moss', orbit: 225, radius: 14, turns: 1, colour: [0.4, 0.8, 0.4, 1] },
];

const vg = createContext({ width: 640, height: 480 });
const scene = new Scene(vg);
const animation = new Animation({ loop: true });
const spin = (node, turns) =>
  animation.pose(node, [
    { time: 0, angle: 0 },
    { time: SECONDS, angle: 360 * turns },
  ]);

const tiger = await loadSvg(readFileSync(new URL('../../assets/tiger/tiger.svg', import.meta.url)));
const face = { x: 0.5 * tiger.width, y: 0.4 * tiger.height, radius: 0.48 * tiger.width };
tiger.root.clip = new Shape(Geometry.ellipse(face.x, face.y, face.radius));
tiger.root.transform = compose(scaling(72 / face.radius), translation(-face.x, -face.y));
scene.root.add(tiger.root);

// Shapes that share a geometry share one OpenVG path.
const moon = Geometry.ellipse(28, 0, 4);
for (const { name, orbit, radius, turns, colour } of PLANETS) {
  scene.root.add(new Shape(Geometry.ellipse(0, 0, orbit), { stroke: { paint: [1, 1, 1, 0.3], dashes: [2, 6] } }));
  const sunlit = {
    kind: 'radial',
    from: { x: -radius / 2, y: 0, radius: 1 },
    to: { x: 0, y: 0, radius },
    stops: [
      { offset: 0, colour: [1, 1, 1, 1] },
      { offset: 1, colour },
    ],
  };
  const planet = new Shape(Geometry.ellipse(0, 0, radius), { name, fill: { paint: sunlit } });
  const satellite = new Shape(moon, { fill: { paint: [0.8, 0.8, 0.8, 1] } });
  spin(satellite, 4);
  spin(scene.root.add(new Group([new Group([planet, satellite], { transform: translation(orbit, 0) })])), turns);
}

scene.camera.centre = { x: 0, y: 0 };
animation.number(
  [
    { time: 0, value: 2, easing: EASINGS.easeInOut },
    { time: SECONDS / 2, value: 0.9, easing: EASINGS.easeInOut },
    { time: SECONDS, value: 2 },
  ],
  (zoom) => (scene.camera.zoom = zoom),
);

const folder = process.argv[2] ?? 'orrery-frames';
mkdirSync(folder, { recursive: true });
vg.setfv(VG.CLEAR_COLOR, [0.04, 0.05, 0.12, 1]);
for (let frame = 0; frame < SECONDS * FRAMES_PER_SECOND; frame++) {
  animation.seek(frame / FRAMES_PER_SECOND);
  vg.clear(0, 0, vg.width, vg.height);
  scene.draw();
  writeFileSync(join(folder, `${String(frame).padStart(3, '0')}.png`), vg.toPng());
  const passing = scene.pick(540, 240)?.name;
  if (passing) console.log(`frame ${frame}: ${passing} is at (540, 240)`);
}
vg.close();
