// A file says the same few names again and again. Each is swapped for V8's one copy of it, which takes no more memory, is
// compared by address, and is hashed only once.

const PLACES = 1024;
const LONGEST_KEPT = 64;

/** The latest name to have had each place. */
const recent = Array<string>(PLACES).fill('');

/** Equal to `name`. */
export function interned(name: string): string {
  const { length } = name;
  if (length === 0 || length > LONGEST_KEPT) return name;
  // Three letters tell the usual names apart, far sooner than a hash of them all.
  const letters = 31 * (31 * name.charCodeAt(0) + name.charCodeAt(length >> 1)) + name.charCodeAt(length - 1);
  const place = (7 * letters + length) % PLACES;
  if (recent[place] !== name) recent[place] = Object.keys({ [name]: true })[0];
  return recent[place];
}
