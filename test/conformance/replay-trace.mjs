// Replays a trace of C calls through the built package, and fails if too many pixels differ from a reference picture.
//
// A trace is gzipped JSON: { blobs: [base64], cases: [{ surface: { width, height }, calls }] }. A call is
// [name, arguments, { as }?], and an argument is a number, null, the `as` name of a result, or { blob } for a pointer.

import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { Option, program } from 'commander';
import pixelmatch from 'pixelmatch';
import { PNG } from 'pngjs';
import { createContext, VG } from '../../dist/index.js';
import { callC } from '../../dist/vg-api/c/call.js';

function replay(vg, calls, blobs) {
  const results = new Map();
  const valueOf = (argument) => {
    if (typeof argument === 'string') return results.get(argument);
    return argument?.blob === undefined ? argument : Uint8Array.from(Buffer.from(blobs[argument.blob], 'base64'));
  };
  for (const [name, args, info] of calls) results.set(info?.as, callC(vg, name, args.map(valueOf)));
}

program
  .argument('<trace>')
  .argument('<reference>', 'a PNG of the size of the surface')
  .requiredOption('--most <pixels>', "how many may differ, by pixelmatch's defaults", Number)
  .addOption(new Option('--quality <name>').choices(['nonantialiased', 'faster', 'better']).default('better'))
  .option('--tolerance <pixels>', 'the flattening error', Number)
  .option('--coverage-mix <space>', 'surface or linear')
  .action((trace, reference, { most, quality, tolerance, coverageMix }) => {
    const { blobs, cases } = JSON.parse(gunzipSync(readFileSync(trace)));
    const [{ surface, calls }] = cases;
    const vg = createContext({ ...surface, tolerance, coverageMix });
    vg.seti(VG.RENDERING_QUALITY, VG[`RENDERING_QUALITY_${quality.toUpperCase()}`]);
    replay(vg, calls, blobs);
    const { data, width, height } = PNG.sync.read(readFileSync(reference));
    const differing = pixelmatch(vg.toRgba(), data, undefined, width, height);
    vg.close();
    console.log(`${differing} of ${width * height} pixels differ; at most ${most} may`);
    process.exitCode = differing <= most ? 0 : 1;
  })
  .parse();
