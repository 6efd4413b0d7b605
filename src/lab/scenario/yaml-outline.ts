import { type Alias, isAlias, isMap, isNode, isScalar, isSeq, type Node, type Pair } from 'yaml';
import { LIMITS } from '../limits.ts';
import type { Path } from './problems.ts';

const DEEPEST = 50;
export const TOO_DEEP = `it is nested more than ${DEEPEST} deep`;
const MOST_ALIASES = 5000;

/**
 * One walk over a YAML document, which measures it with its aliases written out and notes where each
 * field stands. The parser's own ways to find a key or an anchor search the document every time.
 */
export class Outline {
  private readonly anchors = new Map<string, Node>();
  private readonly anchoredSizes = new Map<Node, number>();
  private readonly targets = new Map<Alias, Node>();
  private readonly fields = new Map<Node, Map<unknown, Pair>>();

  constructor(
    private readonly root: unknown,
    private readonly refuse: (message: string, offset: number) => never,
  ) {
    this.sizeOf(root, 0);
  }

  /** Where the field stands or, when it is missing, the nearest thing round it. */
  offsetOf(path: Path): number {
    let [node, offset] = [this.root, 0];
    for (const key of path) {
      const [marker, value] = this.childOf(node, key) ?? [];
      if (isNode(marker)) offset = marker.range?.[0] ?? offset;
      node = value;
    }
    return offset;
  }

  /** As it was written, with its tag. */
  nodeAt(path: Path): Node | undefined {
    const node = path.reduce((parent, key) => this.childOf(parent, key)?.[1], this.root);
    return isAlias(node) ? this.targets.get(node) : isNode(node) ? node : undefined;
  }

  /** Looks through aliases and merge keys. */
  private childOf(parent: unknown, key: PropertyKey): [marker: unknown, value: unknown] | undefined {
    const node = isAlias(parent) ? this.targets.get(parent) : parent;
    if (isSeq(node)) return [node.items[key as number], node.items[key as number]];
    if (!isMap(node)) return undefined;
    const [own, merged] = [key, '<<'].map((name) => this.fields.get(node)?.get(name));
    if (own) return [own.key, own.value];
    const sources = isSeq(merged?.value) ? merged.value.items : [merged?.value];
    return sources.map((source) => this.childOf(source, key)).find(Boolean);
  }

  /** The node's size in characters with its aliases written out. It errs on the low side. */
  private sizeOf(node: unknown, depth: number): number {
    if (!isNode(node)) return 0;
    if (isAlias(node)) return this.follow(node);
    if (depth > DEEPEST) this.refuseAt(node, TOO_DEEP);
    if (node.anchor) this.anchors.set(node.anchor, node);
    if (isMap(node)) this.index(node, node.items);
    const children = isMap(node)
      ? node.items.flatMap(({ key, value }) => [key, value])
      : isSeq(node)
        ? node.items
        : [];
    let size = (isScalar(node) && node.source?.length) || 1;
    for (const child of children) size += this.sizeOf(child, depth + 1);
    if (size > LIMITS.scenarioCharacters) {
      const most = LIMITS.scenarioCharacters.toLocaleString('en');
      this.refuseAt(node, `with its aliases written out, it is longer than ${most} characters`);
    }
    if (node.anchor) this.anchoredSizes.set(node, size);
    return size;
  }

  private follow(alias: Alias): number {
    const target = this.anchors.get(alias.source);
    if (!target) this.refuseAt(alias, 'not valid YAML: no anchor of this name comes before the alias');
    if (this.targets.set(alias, target).size > MOST_ALIASES)
      this.refuseAt(alias, `it has more than ${MOST_ALIASES.toLocaleString('en')} aliases`);
    return this.anchoredSizes.get(target) ?? this.refuseAt(alias, 'this alias stands inside its own anchor');
  }

  private index(map: Node, pairs: readonly Pair[]): void {
    const byName = new Map<unknown, Pair>();
    for (const pair of pairs) {
      if (!isScalar(pair.key)) continue;
      const name = pair.key.source;
      if (name !== '<<' && byName.has(name))
        this.refuseAt(pair.key, 'not valid YAML: this key is given twice');
      byName.set(name, pair);
    }
    this.fields.set(map, byName);
  }

  private refuseAt({ range }: Node, message: string): never {
    return this.refuse(message, range?.[0] ?? 0);
  }
}
