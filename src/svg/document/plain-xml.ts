// Plain, well-formed XML in, a tree of elements out, twice as fast as saxes. That is nearly every file. It gives up
// on anything else, faults included, so saxes stays the judge of what XML is, and words every message.
import { Attributes } from './element.js';
import { unescapeXml } from './entities.js';
import { type Tree, TreeBuilder } from './tree-builder.js';

const [TAB, LINE_FEED, SPACE, BANG, QUOTE, AMPERSAND, APOSTROPHE, SLASH, EQUALS, CLOSING] = Array.from(
  '\t\n !"&\'/=>',
  (character) => character.charCodeAt(0),
);

const XML_DECLARATION =
  /<\?xml +version=(["'])1\.0\1(?: +encoding=(["'])[A-Za-z][\w.-]*\2)?(?: +standalone=(["'])(?:yes|no)\3)? *\?>/y;
/** Without declarations of its own. */
const DOCTYPE = /<!DOCTYPE[^"'[>]*(?:"[^"]*"[^"'[>]*){0,2}>/y;
/** A character that needs a closer look. */
const SPECIAL = /[^ -%'-\ud7ff]/g;
/** An ampersand that starts no reference, or one that needs a declaration or may name no character. */
const UNUSUAL_REFERENCE =
  /&(?!(?:amp|lt|gt|quot|apos|#10|#xA|#3[2-9]|#[4-9]\d|#[1-9]\d{2,3}|#x[2-9a-fA-F][\da-fA-F]);)/;
const NOT_SPACE = /[^ \t\n]/;

const NAME_PART = 1;
const NAME_START = 2;
const NAME_CODES = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[A-Za-z_:]/.test(character) ? NAME_START : /[\d.-]/.test(character) ? NAME_PART : 0;
});

/** The names that were last met, by hash. They need no copying, and V8 compares them by address. */
const knownNames = Array<string>(1024).fill('');

export function parsePlainXml(text: string, file: string): Tree | undefined {
  const builder = new TreeBuilder(file);
  const reader = new PlainReader(text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text, builder);
  return reader.readAll() ? builder.finish() : undefined;
}

/** A method that returns false has given up. */
class PlainReader {
  private at = 0;
  /** Where the next `SPECIAL` character is. */
  private special = 0;
  private line = 1;
  private lineStart = 0;
  private isPlain = true;
  private hasRoot = false;
  private hasDoctype = false;
  private readonly openTags: string[] = [];

  constructor(
    private readonly text: string,
    private readonly builder: TreeBuilder,
  ) {
    this.findSpecial(0);
  }

  readAll(): boolean {
    const { text } = this;
    this.skip(XML_DECLARATION);
    for (let start = this.nextBracket(this.at); this.isPlain;) {
      if (start > this.at && !this.readText(start)) return false;
      if (start === text.length) break;
      const kind = text.charCodeAt(start + 1);
      if (kind === BANG) {
        if (!this.readSection()) return false;
        start = this.nextBracket(this.at);
      } else {
        const next = this.nextBracket(start + 1);
        if (!(kind === SLASH ? this.readEndTag() : this.readStartTag()) || this.at > next) return false;
        start = next;
      }
    }
    this.passSpecials(text.length);
    return this.isPlain && this.hasRoot && this.openTags.length === 0;
  }

  private readText(end: number): boolean {
    const characters = this.text.slice(this.at, end);
    this.at = end;
    if (this.openTags.length === 0) return !NOT_SPACE.test(characters);
    this.builder.text(this.withoutReferences(characters));
    return !characters.includes(']]>');
  }

  /** A comment, CDATA or the DOCTYPE. */
  private readSection(): boolean {
    const { text, at } = this;
    if (text.startsWith('<!--', at)) {
      const end = text.indexOf('--', at + '<!--'.length);
      this.at = end + '-->'.length;
      return end >= 0 && text.startsWith('-->', end);
    }
    if (text.startsWith('<![CDATA[', at)) {
      const end = text.indexOf(']]>', at);
      this.builder.text(text.slice(at + '<![CDATA['.length, end));
      this.at = end + ']]>'.length;
      return end >= 0 && this.openTags.length > 0;
    }
    return !this.hasRoot && !this.hasDoctype && (this.hasDoctype = this.skip(DOCTYPE));
  }

  private readStartTag(): boolean {
    const { text } = this;
    this.passSpecials(this.at);
    const place = { line: this.line, column: ++this.at - this.lineStart };
    const tagName = this.readName();
    if (tagName === '' || (this.hasRoot && this.openTags.length === 0)) return false;
    const attributes = new Attributes();
    while (this.skipSpace()) {
      const name = this.readName();
      if (name === '') break;
      const value = this.readValue();
      if (value === undefined || !attributes.add(name, value)) return false;
    }
    const isEmpty = text.charCodeAt(this.at) === SLASH;
    if (isEmpty) this.at++;
    if (text.charCodeAt(this.at++) !== CLOSING) return false;
    this.hasRoot = true;
    this.builder.open(tagName, attributes, place);
    if (isEmpty) this.builder.close();
    else this.openTags.push(tagName);
    return true;
  }

  private readEndTag(): boolean {
    this.at += '</'.length;
    const name = this.readName();
    this.skipSpace();
    this.builder.close();
    return name === this.openTags.pop() && this.text.charCodeAt(this.at++) === CLOSING;
  }

  /** Empty if none comes next. */
  private readName(): string {
    const { text, at: start } = this;
    let end = start;
    let hash = 0;
    for (let least = NAME_START; end < text.length; least = NAME_PART, end++) {
      const code = text.charCodeAt(end);
      if (code >= NAME_CODES.length || NAME_CODES[code] < least) break;
      hash = (31 * hash + code) & (knownNames.length - 1);
    }
    this.at = end;
    const known = knownNames[hash];
    if (known.length === end - start && text.startsWith(known, start)) return known;
    // Being a key makes it the one copy that V8 keeps of that name.
    return (knownNames[hash] = Object.keys({ [text.slice(start, end)]: 0 })[0]);
  }

  private readValue(): string | undefined {
    const { text, at } = this;
    const quote = text.charCodeAt(at + 1);
    if (text.charCodeAt(at) !== EQUALS || (quote !== QUOTE && quote !== APOSTROPHE)) return undefined;
    const end = text.indexOf(quote === QUOTE ? '"' : "'", at + 2);
    if (end < 0) return undefined;
    const value = text.slice(at + 2, end);
    this.at = end + 1;
    this.passSpecials(at);
    return this.special < end ? this.withoutReferences(value.replace(/[\t\n]/g, ' ')) : value;
  }

  private withoutReferences(characters: string): string {
    if (!characters.includes('&')) return characters;
    if (UNUSUAL_REFERENCE.test(characters)) this.isPlain = false;
    return unescapeXml(characters);
  }

  /** Returns whether there was any. */
  private skipSpace(): boolean {
    const { text, at: start } = this;
    let code = text.charCodeAt(start);
    while (code === SPACE || code === LINE_FEED || code === TAB) code = text.charCodeAt(++this.at);
    return this.at > start;
  }

  private skip(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    const matches = pattern.test(this.text);
    if (matches) this.at = pattern.lastIndex;
    return matches;
  }

  private nextBracket(from: number): number {
    const found = this.text.indexOf('<', from);
    return found < 0 ? this.text.length : found;
  }

  /** Counts the lines that end before `end`, and looks out for characters that are not plain. */
  private passSpecials(end: number): void {
    while (this.special < end) {
      const code = this.text.charCodeAt(this.special);
      if (code === LINE_FEED) {
        this.line++;
        this.lineStart = this.special + 1;
      } else if (code !== TAB && code !== AMPERSAND) this.isPlain = false;
      this.findSpecial(this.special + 1);
    }
  }

  private findSpecial(from: number): void {
    SPECIAL.lastIndex = from;
    this.special = SPECIAL.test(this.text) ? SPECIAL.lastIndex - 1 : this.text.length;
  }
}
