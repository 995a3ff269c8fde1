/** The smallest local frame buffer that hides the object schedule's transfers, beside that of Park and Kim. */
import { MACHINES, VECTOR_BYTES } from '../../gpgpu-sim/machine.js';
import { count, fixed, percent } from '../document.js';
import { framesPerSecond } from '../studies/frame.js';
import type { Bench } from '../studies/variation.js';
import type { Finding } from './frame-rates.js';
import { LOCAL_FRAME_BUFFERS } from './published.js';

const KILOBYTES = [2.5, 10, 40, 160, 640, 2560, 10_240];
/** Transfers are hidden if cores wait for the sequencer for less than this share of the frame. */
const HIDDEN_SHARE = 0.01;

export function localFrameBuffers(bench: Bench): Finding {
  const { renderers: cores, busBytes, bytes: paperBytes } = LOCAL_FRAME_BUFFERS;
  const rows = bench.each('Local frame buffers', KILOBYTES, (kilobytes) => {
    const lfbBytes = 1024 * kilobytes;
    const lmbVectors = MACHINES.paper.lmbVectors + lfbBytes / VECTOR_BYTES;
    const timing = bench.time({ schedule: 'object', cores, busBytes, lfbBytes, lmbVectors });
    const { cycles, causes, busBusyCycles } = timing;
    const waitingShare = causes.sequencer / (cycles * cores);
    return { lfbBytes, fps: framesPerSecond(timing), waitingShare, busShare: busBusyCycles / cycles };
  });
  const smallestHiding = rows.find(({ waitingShare }) => waitingShare < HIDDEN_SHARE)?.lfbBytes ?? null;
  const size = (bytes: number): string => `${bytes % 1024 === 0 ? count(bytes / 1024) : bytes / 1024} KB`;
  const verdict = smallestHiding === null ? 'None of these sizes does' : `Here it takes ${size(smallestHiding)}`;
  return {
    figures: { localFrameBuffers: { paperBytes, smallestHiding, sizes: rows } },
    sections: [
      {
        heading: `Local frame buffers, on ${cores} cores and a ${8 * busBytes}-bit bus`,
        table: [
          ['Size for each core', 'fps', 'Waiting for the sequencer', 'Bus busy'],
          ...rows.map((row) => [size(row.lfbBytes), fixed(row.fps), percent(row.waitingShare), percent(row.busShare)]),
        ],
        notes: [
          `Park and Kim hide their transfers with ${size(paperBytes)} a renderer. ${verdict}, if hidden means that cores wait ` +
            `for the sequencer for under ${percent(HIDDEN_SHARE)} of the frame. Their frame buffer merges by depth, in any order. ` +
            'OpenVG blends in draw order, so a thread whose turn has not come stops as soon as its buffer is full, however idle ' +
            'the bus is: the buffer must hold whole paths. Each size is added to the LMB.',
        ],
        exhibits: [
          {
            caption: 'Core cycles lost to the sequencer',
            kind: 'lines',
            x: 'Bytes for each core',
            y: 'Waiting (%)',
            logarithmic: 'x',
            points: rows.map(({ lfbBytes, waitingShare }) => ({
              series: 'object',
              x: lfbBytes,
              y: 100 * waitingShare,
            })),
          },
        ],
      },
    ],
  };
}
