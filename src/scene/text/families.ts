// The installed families that usually stand for CSS's generic ones, and for one another.

export type GenericFamily = 'serif' | 'sans-serif' | 'monospace' | 'cursive' | 'fantasy' | 'emoji';
export type GenericFamilies = Readonly<Partial<Record<GenericFamily, string>>>;

/** The families of each list have the same advances, so text that was laid out for one fits in any. */
const TIMES = ['times new roman', 'times', 'liberation serif', 'tinos', 'nimbus roman'];
const HELVETICA = ['arial', 'helvetica', 'liberation sans', 'arimo', 'nimbus sans'];
const COURIER = ['courier new', 'courier', 'liberation mono', 'cousine', 'nimbus mono ps'];
const TWINS = [TIMES, HELVETICA, COURIER, ['calibri', 'carlito'], ['cambria', 'caladea']];

const USUAL: Record<GenericFamily, readonly string[]> = {
  serif: [...TIMES, 'noto serif', 'dejavu serif'],
  'sans-serif': [...HELVETICA, 'noto sans', 'dejavu sans', 'roboto'],
  monospace: [...COURIER, 'noto sans mono', 'dejavu sans mono', 'noto mono'],
  cursive: ['comic sans ms', 'apple chancery', 'comic neue', 'z003'],
  fantasy: ['impact', 'papyrus'],
  emoji: ['apple color emoji', 'segoe ui emoji', 'noto color emoji'],
};

const GENERIC_NAMES = new Map<string, GenericFamily>([
  ...(Object.keys(USUAL) as GenericFamily[]).map((name) => [name, name] as const),
  ...['sans', 'system-ui', 'ui-sans-serif', 'ui-rounded'].map((name) => [name, 'sans-serif'] as const),
  ['ui-serif', 'serif'],
  ['ui-monospace', 'monospace'],
]);

/** What the names of some families that are often missing say of them, in the order in which they are tried. */
const KINDS: readonly (readonly [GenericFamily, RegExp])[] = [
  ['monospace', /mono(?:\b|spac)|courier|consol|menlo|monaco/i],
  ['sans-serif', /sans|arial|helvetica|verdana|tahoma|trebuchet|calibri|segoe|roboto(?! s)|myriad|lucida grande/i],
];

/** The generic families that stand in for these if none of them is installed, best first. */
export function standInsFor(families: readonly string[]): GenericFamily[] {
  const kinds = families.flatMap((family) => KINDS.find(([, names]) => names.test(family))?.[0] ?? []);
  return [...new Set<GenericFamily>([...kinds, 'serif', 'sans-serif', 'emoji'])];
}

/** The families that a name in `font-family` may be, best first and in lower case. */
export function candidatesFor(family: string, chosen: GenericFamilies): readonly string[] {
  const name = family.toLowerCase();
  const generic = GENERIC_NAMES.get(name);
  if (generic === undefined) return [name, ...(TWINS.find((twins) => twins.includes(name)) ?? [])];
  return chosen[generic] === undefined ? USUAL[generic] : [chosen[generic].toLowerCase(), ...USUAL[generic]];
}
