// saxes, relieved of three costs. Each needs its private members, so the package bundles the version that is tested.
import { SaxesParser } from 'saxes';

interface Internals {
  readonly chunk: string;
  /** The next character of `chunk`. */
  i: number;
  /** The attribute's value so far. */
  text: string;
  sAttribValueQuoted(): void;
  pushAttribPlain(name: string, value: string): void;
}

const Base = SaxesParser as unknown as new () => Omit<SaxesParser, keyof Internals> & Internals;

/** Line feeds and printable ASCII, except for quotes, `&` and `<`. */
const ORDINARY_RUN = /[\n !#-%(-;=-~]*/y;

export class Parser extends Base {
  /** Attributes go to `takeAttribute` alone, which must refuse a name that is repeated. */
  constructor(private readonly takeAttribute: (name: string, value: string) => void) {
    super();
    // `on` would add these by computed names, which makes V8 keep the parser as a dictionary, at a third of the speed.
    const fields = this as unknown as Record<string, undefined>;
    fields.errorHandler = fields.doctypeHandler = fields.piHandler = undefined;
    fields.textHandler = fields.cdataHandler = undefined;
    fields.openTagStartHandler = fields.openTagHandler = fields.closeTagHandler = undefined;
  }

  /** Most of a drawing is path data, where saxes would make a call for each character and find nothing to do. */
  override sAttribValueQuoted(): void {
    const { chunk, i: start } = this;
    ORDINARY_RUN.lastIndex = start;
    ORDINARY_RUN.test(chunk);
    this.i = ORDINARY_RUN.lastIndex;
    this.column += this.i - start;
    const run = chunk.slice(start, this.i);
    this.text += run.includes('\n') ? this.joinLines(run) : run;
    super.sAttribValueQuoted();
  }

  /** saxes would put it in a list and then in a dictionary, which takes as long as reading it. */
  override pushAttribPlain(name: string, value: string): void {
    this.takeAttribute(name, value);
  }

  /** XML makes a space of each line break in a value. */
  private joinLines(run: string): string {
    const lines = run.split('\n');
    this.line += lines.length - 1;
    this.column = lines[lines.length - 1].length;
    return lines.join(' ');
  }
}
