// Turns the flat-coloured paths of an SVG element into OpenVG objects, once.
import { VG } from 'queenvg';
import svgpath from 'svgpath';

const SEGMENTS = { M: VG.MOVE_TO_ABS, L: VG.LINE_TO_ABS, C: VG.CUBIC_TO_ABS, Z: VG.CLOSE_PATH };

const inherited = (element, name) => element.closest(`[${name}]`)?.getAttribute(name);

function createPaint(vg, hex) {
  if (!hex?.startsWith('#')) return undefined;
  const paint = vg.createPaint();
  vg.setColor(paint, parseInt(`${hex.slice(1)}ff`, 16));
  return paint;
}

function createShape(vg, element) {
  const path = vg.createPath(VG.PATH_FORMAT_STANDARD, VG.PATH_DATATYPE_F, 1, 0, 0, 0, VG.PATH_CAPABILITY_ALL);
  svgpath(element.getAttribute('d'))
    .abs()
    .iterate(([letter, ...coords]) => vg.appendPathData(path, [SEGMENTS[letter.toUpperCase()]], coords));
  const { a, b, c, d, e, f } = element.closest('[transform]')?.transform.baseVal[0].matrix ?? new DOMMatrix();
  return {
    path,
    matrix: [a, b, 0, c, d, 0, e, f, 1],
    fill: createPaint(vg, inherited(element, 'fill')),
    stroke: createPaint(vg, inherited(element, 'stroke')),
    width: Number(inherited(element, 'stroke-width') ?? 1),
    cap: inherited(element, 'stroke-linecap') === 'round' ? VG.CAP_ROUND : VG.CAP_BUTT,
    miterLimit: Number(inherited(element, 'stroke-miterlimit') ?? 4),
  };
}

/** Returns a function that draws the artwork under the context's path matrix. */
export function prepareArtwork(vg, svg) {
  const shapes = Array.from(svg.querySelectorAll('path'), (element) => createShape(vg, element));
  vg.seti(VG.FILL_RULE, VG.NON_ZERO);
  return () => {
    const view = vg.getMatrix();
    for (const { path, matrix, fill, stroke, width, cap, miterLimit } of shapes) {
      vg.loadMatrix(view);
      vg.multMatrix(matrix);
      vg.setPaint(fill ?? VG.INVALID_HANDLE, VG.FILL_PATH);
      vg.setPaint(stroke ?? VG.INVALID_HANDLE, VG.STROKE_PATH);
      vg.setf(VG.STROKE_LINE_WIDTH, width);
      vg.seti(VG.STROKE_CAP_STYLE, cap);
      vg.setf(VG.STROKE_MITER_LIMIT, miterLimit);
      vg.drawPath(path, (fill ? VG.FILL_PATH : 0) | (stroke ? VG.STROKE_PATH : 0));
    }
  };
}
