/** `release.js` is written by the export. */

/** `sha256` is of the content once it is unpacked, and `size` is what is downloaded. */
export type Piece = { path: string; sha256: string; size: number };

/** Each file that the worker needs, by name. */
export const python: Record<string, Piece[]>;
