// The general entities that a DOCTYPE declares. They expand only within a budget, and external ones are never read.
import { LIMITS } from '../limits.js';

const DECLARATION = /<!ENTITY\s+([^\s%]+)\s+(?:"([^"]*)"|'([^']*)')/g;
const CHARACTER = /&#(?:x[\da-f]+|\d+);/gi;
const CHARACTER_OR_PREDEFINED = /&(?:#x([\da-fA-F]+)|#(\d+)|(amp|lt|gt|quot|apos));/g;
const REFERENCE = /&([^\s#&;]+);/g;
/** A reference, or a part of the document in which an ampersand is only a character. */
const REFERENCE_IN_DOCUMENT = /<!\[CDATA\[[^]*?(?:]]>|$)|<!--[^]*?(?:-->|$)|&([^\s#&;]+);/g;
const PREDEFINED: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

const LAST_CHARACTER = 0x10ffff;

/** Replaces the references that need no declaration. One that names no character stays as it is. */
export function unescapeXml(text: string): string {
  return text.replace(CHARACTER_OR_PREDEFINED, (reference, hex?: string, decimal?: string, name?: string) => {
    if (name !== undefined) return PREDEFINED[name];
    const code = hex === undefined ? Number(decimal) : parseInt(hex, 16);
    return code <= LAST_CHARACTER ? String.fromCodePoint(code) : reference;
  });
}

export class Entities {
  private readonly declared = new Map<string, string>();
  /** Null while an entity is being expanded. */
  private readonly expanded = new Map<string, string | null>();
  private spent = 0;

  constructor(
    declarations: string,
    private readonly fail: (reason: string) => never,
  ) {
    for (const match of declarations.matchAll(DECLARATION)) {
      const value = (match.at(2) ?? match[3]).replace(CHARACTER, (reference) => {
        const character = unescapeXml(reference);
        return character === reference ? fail(`${reference} is not a character`) : character;
      });
      if (!this.declared.has(match[1]) && !Object.hasOwn(PREDEFINED, match[1])) this.declared.set(match[1], value);
    }
  }

  get names(): Iterable<string> {
    return this.declared.keys();
  }

  /** What a reference stands for in text or in an attribute. */
  textOf(name: string): string {
    return unescapeXml(this.expand(name));
  }

  /** What a literal in the DOCTYPE stands for. */
  resolve(text: string): string {
    return unescapeXml(this.expandAll(text, 0));
  }

  /** Counts characters that the DOCTYPE adds to the document. */
  spend(characters: number): void {
    this.spent += characters;
    if (this.spent > LIMITS.expandedCharacters) {
      this.fail(`attribute defaults and entities expand to more than ${LIMITS.expandedCharacters} characters`);
    }
  }

  /** Replaces the references that stand for elements, which an XML parser would take for text. Lines keep their numbers. */
  withMarkup(document: string): string {
    if (![...this.declared.values()].some((value) => value.includes('<'))) return document;
    return document.replace(REFERENCE_IN_DOCUMENT, (found, name?: string) => {
      const value = name !== undefined && this.declared.has(name) ? this.expand(name) : '';
      return value.includes('<') ? value.replace(/[\r\n]/g, ' ') : found;
    });
  }

  private expand(name: string, depth = 0): string {
    let value = this.expanded.get(name);
    if (value === null) this.fail(`the entity &${name}; refers to itself`);
    if (depth > LIMITS.depth) this.fail(`entities are nested more than ${LIMITS.depth} deep`);
    if (value === undefined) {
      this.expanded.set(name, null);
      value = this.expandAll(this.declared.get(name) ?? '', depth + 1);
      this.expanded.set(name, value);
    }
    this.spend(value.length);
    return value;
  }

  private expandAll(text: string, depth: number): string {
    return text.replace(REFERENCE, (reference, name: string) =>
      this.declared.has(name) ? this.expand(name, depth) : reference,
    );
  }
}
