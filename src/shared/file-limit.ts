/** The largest scenario file. A scenario has at most 2 million UTF-16 units, and UTF-8 spends at most three bytes on each. */
export const LARGEST_FILE_BYTES = 6_000_000;
