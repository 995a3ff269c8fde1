// How a computed style is stored. Most elements set a property or two, so a style shares its lists of values with its
// parent, or with the defaults, until it changes one.
import type { Size } from '../../scene/bounds.js';
import type { Variables } from './declarations.js';
import { MEDIUM_FONT_SIZE, PROPERTIES, type Style } from './properties.js';
import type { Property } from './property.js';

/** A property, and its place in the list of inherited values or in that of the others. */
export interface Slot {
  readonly property: Property<unknown>;
  readonly index: number;
}

const INHERITED_INITIALS: unknown[] = [];
const OWN_INITIALS: unknown[] = [];

/** The getter of each property is added below. */
class StyleStore {
  geometry: Style['geometry'] = undefined;
  /** The valid declarations that would change the picture, but that cannot be drawn. */
  undrawn: Map<string, string> | undefined = undefined;
  private own = OWN_INITIALS;
  private sharesInherited = true;

  constructor(
    private inherited: unknown[],
    public rootFontSize: number,
    readonly rootViewport: Size,
    public variables: Variables,
    readonly unsizedUnits: Set<string>,
  ) {}

  /** The style of a child that declares nothing. */
  inherit(): ComputedStyle {
    const { inherited, rootFontSize, rootViewport, variables, unsizedUnits } = this;
    return new StyleStore(inherited, rootFontSize, rootViewport, variables, unsizedUnits) as ComputedStyle;
  }

  get({ property, index }: Slot): unknown {
    return (property.inherits ? this.inherited : this.own)[index];
  }

  /** Only for a style that has no heirs yet. */
  set({ property, index }: Slot, value: unknown): void {
    if (property.inherits) {
      if (this.sharesInherited) this.inherited = this.inherited.slice();
      this.sharesInherited = false;
      this.inherited[index] = value;
    } else {
      if (this.own === OWN_INITIALS) this.own = OWN_INITIALS.slice();
      this.own[index] = value;
    }
  }

  static addGetter(key: string, { property, index }: Slot): void {
    function getInherited(this: StyleStore): unknown {
      return this.inherited[index];
    }
    function getOwn(this: StyleStore): unknown {
      return this.own[index];
    }
    Object.defineProperty(StyleStore.prototype, key, { get: property.inherits ? getInherited : getOwn });
  }
}

export type ComputedStyle = StyleStore & Style;

/** By CSS name. */
export const SLOTS = new Map<string, Slot>();

for (const [key, property] of Object.entries<Property<unknown>>(PROPERTIES)) {
  const slot = { property, index: (property.inherits ? INHERITED_INITIALS : OWN_INITIALS).push(property.initial) - 1 };
  SLOTS.set(key.replace(/[A-Z]/g, '-$&').toLowerCase(), slot);
  StyleStore.addGetter(key, slot);
}

const NO_VARIABLES: Variables = new Map();

/** What the root element inherits. */
export function initialStyle(rootViewport: Size, unsizedUnits = new Set<string>()): ComputedStyle {
  return new StyleStore(
    INHERITED_INITIALS,
    MEDIUM_FONT_SIZE,
    rootViewport,
    NO_VARIABLES,
    unsizedUnits,
  ) as ComputedStyle;
}
