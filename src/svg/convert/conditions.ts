// Conditional processing: `requiredExtensions`, `requiredFeatures` and `systemLanguage`.
import { XHTML } from '../document/element.js';
import type { Instance } from './instance.js';

const FEATURE = 'http://www.w3.org/TR/SVG11/feature#';
/** The features of SVG 1.1 that a static renderer without SVG fonts lacks. */
const LACKING = /^(Font|BasicFont|Cursor|Script|Animation|.*EventsAttribute|SVGDOM.*|SVG-animation|SVG-dynamic)$/;

export function passesConditions({ element, document }: Instance): boolean {
  const requiredExtensions = element.attributes.get('requiredExtensions');
  const requiredFeatures = element.attributes.get('requiredFeatures');
  const systemLanguage = element.attributes.get('systemLanguage');
  if (requiredExtensions !== undefined && `{${requiredExtensions.trim()}}` !== XHTML) return false;
  if (requiredFeatures !== undefined && !requiredFeatures.trim().split(/\s+/).every(isSupported)) return false;
  if (systemLanguage === undefined) return true;
  const offered = systemLanguage.split(',').map((tag) => tag.trim().toLowerCase());
  return (document.options.languages ?? ['en']).some((language) => {
    const wanted = language.toLowerCase();
    return offered.some((tag) => tag === wanted || tag.startsWith(`${wanted}-`) || wanted.startsWith(`${tag}-`));
  });
}

function isSupported(feature: string): boolean {
  return feature.startsWith(FEATURE) && !LACKING.test(feature.slice(FEATURE.length));
}
