/** Text, or an element that Markdown gives. A page is such data, and never a string of HTML. */
export type Piece = string | Element;

export interface Element {
  tag: string;
  /** Only `id`, `href`, `src`, `alt` and `start`. */
  attributes?: Record<string, string>;
  children: Piece[];
}

/** One file of docs/. */
export interface ManualPage {
  /** The file's name, without `.md`. */
  id: string;
  title: string;
  blocks: Element[];
}

/** The pages for one kind of reader, as docs/README.md lists them. */
export interface ManualGroup {
  title: string;
  about: string;
  entries: { id: string; title: string; summary: string }[];
}

export function textOf(piece: Piece): string {
  if (typeof piece === 'string') return piece;
  const isMadeOfBlocks = ['table', 'thead', 'tbody', 'tr', 'ul', 'ol'].includes(piece.tag);
  return piece.children.map(textOf).join(isMadeOfBlocks ? ' · ' : '');
}

export function isHeading({ tag }: Element): boolean {
  return /^h\d$/.test(tag);
}
