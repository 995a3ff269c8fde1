import { Chapter } from '../chapter.js';
import { type Enum, type EnumerationName, valuesOf, VG } from '../constants.js';
import { notOneOf } from '../errors.js';

export const EXTENSIONS: readonly string[] = [
  'VG_KHR_advanced_blending',
  'VG_QVG_css_blending',
  'VG_QVG_focal_radius',
  'VG_QVG_miter_clip',
  'VG_QVG_svg_filters',
];

const STRINGS = new Map<number, string>([
  [VG.VENDOR, 'QueenVG'],
  [VG.RENDERER, 'QueenVG simulated GP-GPU'],
  [VG.VERSION, '1.1'],
  [VG.EXTENSIONS, EXTENSIONS.join(' ')],
]);

const SETTINGS = new Map<number, EnumerationName>([
  [VG.IMAGE_FORMAT_QUERY, 'VGImageFormat'],
  [VG.PATH_DATATYPE_QUERY, 'VGPathDatatype'],
]);

/** Chapters 14 and 15: what the implementation says about itself. */
export class QueryCalls extends Chapter {
  /** Whether an image format or a path datatype is accelerated. The simulated device handles them all. */
  hardwareQuery(
    key: Enum<'VGHardwareQueryType'>,
    setting: Enum<'VGImageFormat'> | Enum<'VGPathDatatype'>,
  ): Enum<'VGHardwareQueryResult'> {
    const enumeration = SETTINGS.get(key);
    if (enumeration === undefined) throw notOneOf('key', 'VGHardwareQueryType', key);
    if (!valuesOf(enumeration).includes(setting)) throw notOneOf('setting', enumeration, setting);
    return VG.HARDWARE_ACCELERATED;
  }

  /** The vendor, the renderer, the version of OpenVG or the list of extensions; null for any other name. */
  getString(name: Enum<'VGStringID'>): string | null {
    return STRINGS.get(name) ?? null;
  }
}
