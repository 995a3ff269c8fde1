// What the host provides.

/** The value of a number that is too long to be worked out exactly here, or that has an exponent. */
export declare function numberAt(start: usize, end: usize): f64;

/** Takes more of the outline: a byte for each segment command, and a double for each coordinate. */
export declare function take(segments: usize, segmentsEnd: usize, coords: usize, coordsEnd: usize): void;
