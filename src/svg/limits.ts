// What one SVG file may cost. Each limit is far above what real files need; docs/svg.md lists them.

export const LIMITS = {
  /** The bytes of a file, after decompression. */
  fileBytes: 256 * 2 ** 20,
  /** The characters that entities, or `var()` in one value, may expand to. */
  expandedCharacters: 16 * 2 ** 20,
  /** Elements inside one another, counting through `use`, clips, masks, markers and patterns. */
  depth: 256,
  /** Of one element. */
  attributes: 1024,
  /** The elements that references may draw, beyond those that the file has. */
  instances: 4_000_000,
  /** References that lead back to a definition that is being drawn. */
  cycles: 100_000,
  /** SVG files and style sheets that link to one another. */
  linkDepth: 8,
  /** The pixels of all the images that are decoded for a file. */
  imagePixels: 2 ** 28,
  /** A side of the picture, or of a linked image, in pixels. */
  side: 16_384,
} as const;
