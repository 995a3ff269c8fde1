/** Drawing the path would take an absurd amount of work. */
export class TooComplex extends Error {
  override readonly name = 'TooComplex';

  constructor() {
    super('The path needs too many points at this scale');
  }
}
