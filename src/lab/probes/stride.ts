/**
 * To draw at most `most` of `count` numbered things, draw those whose number is a multiple of this. It is a power
 * of two, so that when it grows some of those on screen go, and no others take their place.
 */
export function strideFor(count: number, most: number): number {
  return 2 ** Math.max(0, Math.ceil(Math.log2(count / most)));
}
