// `feDiffuseLighting` and `feSpecularLighting`, with their light sources.
import type { Light, Primitive } from '../../scene/filters/primitives.js';
import type { SvgElement } from '../document/element.js';
import { numberOf, type PrimitiveReader } from './primitive-reader.js';
import { TRANSPARENCY } from './results.js';

const MOST_SHINY = 128;

function lightOf(reader: PrimitiveReader, element: SvgElement): Light | undefined {
  const number = (name: string, fallback: number): number => numberOf(element, name, fallback);
  switch (element.name) {
    case 'feDistantLight':
      return { kind: 'distant', azimuth: number('azimuth', 0), elevation: number('elevation', 0) };
    case 'fePointLight':
      return { kind: 'point', position: reader.position(element, 'x', 'y', 'z') };
    case 'feSpotLight': {
      const focus = number('specularExponent', 1);
      return {
        kind: 'spot',
        position: reader.position(element, 'x', 'y', 'z'),
        pointsAt: reader.position(element, 'pointsAtX', 'pointsAtY', 'pointsAtZ'),
        focus: focus > 0 ? focus : 1,
        coneAngle: number('limitingConeAngle', 90),
      };
    }
    default:
      return undefined;
  }
}

export function convertLighting(reader: PrimitiveReader): Primitive {
  const { element, style } = reader.instance;
  const input = reader.input();
  const light = element.children.map((child) => lightOf(reader, child)).find(Boolean);
  if (light === undefined) return TRANSPARENCY;
  const specular = element.name === 'feSpecularLighting';
  return {
    kind: 'lighting',
    input,
    light,
    spacing: reader.spacing,
    colour: style.lightingColor,
    surfaceScale: reader.number('surfaceScale', 1),
    constant: Math.max(reader.number(specular ? 'specularConstant' : 'diffuseConstant', 1), 0),
    specularExponent: specular ? Math.min(Math.max(reader.number('specularExponent', 1), 1), MOST_SHINY) : undefined,
  };
}
