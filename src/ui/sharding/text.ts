import { countOf, formatCount } from '../common/format.ts';
import { defineText } from '../text/text.ts';

const LIST = new Intl.ListFormat('en-GB');

export const SHARDING_TEXT = defineText({
  en: {
    controls: 'Change the nodes',
    add: 'Add a node',
    kill: (name: string) => `Kill ${name}`,
    node: 'Node',
    weight: 'Weight',
    virtualNodes: 'Points per node on the ring',
    cascade: 'Overloaded nodes fail too',
    startWith: 'Start again with',
    nodes: (count: number) => countOf(count, 'node'),
    names: { modulo: 'Modulo', ring: 'Hash ring', slots: 'Hash slots' },
    formulas: {
      modulo: 'hash(key) mod nodes',
      ring: 'the next point clockwise',
      slots: 'CRC16(key) mod 16384, then a table',
    },
    hubs: {
      modulo: (count: number) => (count > 0 ? `mod ${count}` : ''),
      ring: (count: number) => countOf(count, 'point'),
      slots: (count: number) => countOf(count, 'range'),
    },
    moved: 'of keys moved',
    homeless: 'of keys have no node left',
    imbalance: 'its fair share on the fullest node',
    capacity: 'capacity',
    fell: (names: string) => `Overloaded and down: ${names}`,
    picture: (scheme: string) => `${scheme}: the keys round the hash circle, and piled by node`,
    opening: (keys: string) =>
      `The same ${keys} keys under three schemes. Add a node, and see how many have to move.`,
    changed: (from: number, to: number, even: string) =>
      `${from === to ? `Still ${countOf(to, 'node')}` : `From ${countOf(from, 'node')} to ${to}`}: with perfectly even shares, ${even} of the keys would move.`,
    belowEven: (schemes: string[]) =>
      `${LIST.format(schemes)} moved fewer, because the nodes’ shares were not even before, or are not now.`,
    shortOfNodes: (schemes: string[]) =>
      `${LIST.format(schemes)} had already lost nodes to overload. Those stay down, so the figures there differ.`,
    dots: 'Strong dots moved; pale ones stayed.',
    replicaNote: 'In Redis Cluster a replica would take over, and no key would move at all.',
  },
  zh: {
    controls: '改变节点',
    add: '添加节点',
    kill: (name) => `杀死 ${name}`,
    node: '节点',
    weight: '权重',
    virtualNodes: '每个节点在环上的点数',
    cascade: '过载的节点也会宕机',
    startWith: '重新开始',
    nodes: (count) => `${count} 个节点`,
    names: { modulo: '取模', ring: '哈希环', slots: '哈希槽' },
    formulas: {
      modulo: 'hash(key) mod 节点数',
      ring: '顺时针的下一个点',
      slots: 'CRC16(key) mod 16384，再查表',
    },
    hubs: {
      modulo: (count) => (count > 0 ? `mod ${count}` : ''),
      ring: (count) => `${formatCount(count)} 个点`,
      slots: (count) => `${count} 段`,
    },
    moved: '的键被移动',
    homeless: '的键已没有节点可放',
    imbalance: '最满节点与应得份额之比',
    capacity: '容量',
    fell: (names) => `过载宕机：${names}`,
    picture: (scheme) => `${scheme}：键在哈希圆上的分布，以及按节点的堆积`,
    opening: (keys) => `同样的 ${keys} 个键，三种方案。添加一个节点，看看有多少键必须搬家。`,
    changed: (from, to, even) =>
      `${from === to ? `仍是 ${to} 个节点` : `从 ${from} 个节点变为 ${to} 个`}：如果份额完全均匀，会有 ${even} 的键移动。`,
    belowEven: (schemes) => `${schemes.join('、')}移动得更少，因为各节点的份额在变化前或变化后并不均匀。`,
    shortOfNodes: (schemes) =>
      `${schemes.join('、')}此前已有节点因过载宕机。它们不会恢复，所以那里的数字不同。`,
    dots: '深色的点移动了，浅色的没动。',
    replicaNote: '在 Redis Cluster 中会由从节点接管，一个键都不用移动。',
  },
});
