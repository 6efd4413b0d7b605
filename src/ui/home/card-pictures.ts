/** Each is a frame of its lab's key moment, made by `npm run docs -- cards`. */
const PICTURES = import.meta.glob<string>('./cards/*.webp', {
  eager: true,
  query: '?url&no-inline',
  import: 'default',
});

export function cardPictureOf(labId: string, theme: string): string {
  return PICTURES[`./cards/${labId}-${theme}.webp`];
}
