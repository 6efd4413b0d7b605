import { Document, isMap, isSeq, type Node, visit } from 'yaml';
import type { Scenario } from './schema.ts';

const DURATION_FIELDS = new Set([
  'at',
  'until',
  'after',
  'before',
  'by',
  'latency',
  'jitter',
  'fsync',
  'timeout',
  'ttl',
  'ttlSpread',
  'warmUp',
  'autoRestart',
  'grace',
  'period',
  'zoneLatency',
  'nameMissDelay',
  'lease',
  'work',
  'rest',
  'retry',
  'for',
  'in',
  'age',
  'query',
  'hotQuery',
  'redisTimeout',
  'every',
  'lasts',
  'within',
  'ban',
]);

/** Milliseconds with a unit, exact to the nanosecond. */
function withUnit(ms: number): string {
  return Math.abs(ms) >= 1000 ? `${Number((ms / 1000).toFixed(9))}s` : `${ms}ms`;
}

/** Code keeps its lines only in a block, and YAML has no blocks inside braces. */
function holdsCode(node: Node): boolean {
  let isFound = false;
  visit(node, { Map: (_, map) => void (isFound ||= map.has('code')) });
  return isFound;
}

/** As a person would write it: one line per step, load and node. */
export function toYaml(scenario: Scenario): string {
  const document = new Document(scenario, { aliasDuplicateObjects: false });
  visit(document, {
    Pair(_, pair, ancestors) {
      const { key, value } = pair as { key: { value?: unknown }; value: { value?: unknown } };
      const isDirective = ancestors.some((each) =>
        /(config|^flags)$/i.test(String((each as { key?: unknown }).key as string)),
      );
      if (!isDirective && DURATION_FIELDS.has(String(key.value)) && typeof value.value === 'number')
        value.value = withUnit(value.value);
    },
    Collection(_, node, ancestors) {
      const isProse = isMap(node) && (node.has('en') || (node.has('say') && ancestors.length < 7));
      const isCaptionPart = ancestors.some((each) => isMap(each) && each.has('say')) && ancestors.length < 10;
      const isBlock = isProse ? ancestors.length < 10 : isCaptionPart && isSeq(node);
      node.flow =
        !isBlock && !holdsCode(node) && ((isMap(node) && isSeq(ancestors.at(-1))) || ancestors.length > 5);
    },
  });
  return document.toString({ lineWidth: 0 });
}
