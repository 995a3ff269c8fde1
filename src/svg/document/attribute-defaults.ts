// The default values that a DOCTYPE's `ATTLIST` declarations give to attributes.
import type { AttributeCollector } from './attributes.js';
import type { Entities } from './entities.js';

const DECLARATION = /<!ATTLIST\s+([^\s<>]+)(\s(?:[^"'<>]|"[^"]*"|'[^']*')*)>/g;
/** An attribute's name, its type, and then its default or the lack of one. */
const DEFINITION =
  /\s+([^\s"']+)\s+(?:(?:NOTATION\s+)?\([^)]*\)|\w+)\s+(?:#REQUIRED|#IMPLIED|(?:#FIXED\s+)?(["'])([^]*?)\2)/gy;

export class AttributeDefaults {
  /** By tag and attribute name. The first definition of an attribute binds, even if it has no default. */
  private readonly declared = new Map<string, Map<string, string | undefined>>();

  constructor(
    declarations: string,
    private readonly entities: Entities,
  ) {
    for (const [, tagName, definitions] of declarations.matchAll(DECLARATION)) {
      const values = this.declared.get(tagName) ?? new Map<string, string | undefined>();
      this.declared.set(tagName, values);
      for (const [, name, quote, text] of definitions.matchAll(DEFINITION)) {
        if (!values.has(name)) values.set(name, quote && entities.resolve(text.replace(/\s/g, ' ')));
      }
    }
  }

  /** Adds those that a tag lacks. */
  complete(tagName: string, attributes: AttributeCollector): void {
    this.declared.get(tagName)?.forEach((value, name) => {
      this.entities.spend(name.length + (value?.length ?? 0));
      if (value !== undefined) attributes.add(name, value);
    });
  }
}
