// What the host provides.

/** Scratch memory, on a vector boundary, that lasts until `resetScratch`. It throws if there is none. */
export declare function allocate(bytes: usize): usize;

/** Throws `TooComplex`. */
export declare function refuse(): void;
