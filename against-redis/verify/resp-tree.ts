import { quote } from '../../src/redis/protocol/quoting.ts';
import type { Bytes } from '../../src/sim/bytes.ts';

/** A reply exactly as it was sent: unlike the product's parser, this keeps each marker and digit. */
export interface Tree {
  marker: string;
  text: Bytes;
  items?: Tree[];
  /** It is a time or a distance, and may differ by this much. */
  slack?: number;
}

export function readTrees(bytes: Bytes): Tree[] {
  let position = 0;
  function read(): Tree {
    const end = bytes.indexOf('\r\n', position);
    const tree: Tree = { marker: bytes[position], text: bytes.slice(position + 1, end) };
    const length = Number(tree.text);
    position = end + 2;
    if ('$='.includes(tree.marker) && length >= 0) {
      tree.text = bytes.slice(position, position + length);
      position += length + 2;
    } else if ('*%~>'.includes(tree.marker) && length >= 0) {
      tree.items = Array.from({ length: tree.marker === '%' ? length * 2 : length }, read);
    } else if (tree.marker === '$') {
      tree.marker = '$null';
    }
    return tree;
  }
  const trees: Tree[] = [];
  while (position < bytes.length) trees.push(read());
  return trees;
}

export function areAlike(ours: readonly Tree[], theirs: readonly Tree[]): boolean {
  return (
    ours.length === theirs.length &&
    ours.every(({ marker, text, items = [], slack }, index) => {
      const other = theirs[index];
      const isClose =
        slack !== undefined &&
        other.slack !== undefined &&
        Math.abs(Number(text) - Number(other.text)) <= slack;
      return (
        marker === other.marker && (text === other.text || isClose) && areAlike(items, other.items ?? [])
      );
    })
  );
}

export function show({ marker, text, items }: Tree): string {
  if (items) return `${marker}[${items.map(show).join(' ')}]`;
  return marker === '$' ? quote(text) : marker + text;
}
