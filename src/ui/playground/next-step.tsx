import type { ReactElement, ReactNode } from 'react';
import { useShallow } from 'zustand/shallow';
import { useIsCliRunning } from '../build/use-is-cli-running.ts';
import { Named } from '../common/named.tsx';
import { useFrame } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';
import { type Advice, adviceFor } from './advice.ts';

const TEXT = defineText<Record<Advice, (name: string) => [title: string, body: string]>>({
  en: {
    type: (master) => [
      'Store a key',
      `${master} is one Redis server, and it is empty. Type SET price 13 in the console, and then GET price.`,
    ],
    addReplica: (master) => [
      'Keep a copy',
      `If ${master} dies, nobody else has its keys. Press Build and add a replica, which is a server that copies every write.`,
    ],
    awaitCopy: (master) => [
      'Wait for the copy',
      `The replica is no use until it has the keys. ${master} waits a few seconds in case others want them too, and then sends them.`,
    ],
    addSentinels: (master) => [
      'Keep watch',
      `If ${master} dies, someone has to notice and promote a replica. That is the job of sentinels. Press Build and add three.`,
    ],
    awaitSentinels: (master) => [
      'Let them meet',
      `The sentinels know only ${master} at first. Through it, they find the replicas and each other within a few seconds.`,
    ],
    addClient: () => [
      'Give it a user',
      'A client reads and writes all the time, so it shows what a failure costs. Press Build and add one.',
    ],
    kill: (master) => [
      'Now break it',
      `Kill ${master}, or draw a loop round it to cut it off. Then ask the new master for your key.`,
    ],
    addMasters: () => [
      'Add masters',
      'A cluster replaces a dead master only if most masters agree, so it needs three. Press Build and add a master.',
    ],
    shareSlots: () => [
      'Share the keys',
      'Each key belongs to one of 16,384 slots, and a new master owns none. Press Build and share out the slots.',
    ],
    awaitCli: () => [
      'redis-cli is at work',
      'It is changing the cluster while the cluster keeps serving. Slots move one at a time, so thousands take a while.',
    ],
    pointClient: (client) => [
      'Tell the client',
      `${client} knows only one address, so it would not find a new master. Drag it onto a sentinel, and it will ask them.`,
    ],
    watch: () => [
      'A master is down',
      'Its keys can take no writes until it is back or replaced. Watch what the others do, or restart it.',
    ],
    explore: () => [
      'Look for your keys',
      'Click a server to point the console at it, and GET a key. Then undo the fault, and see what changes.',
    ],
  },
  zh: {
    type: (master) => [
      '存一个 key',
      `${master} 是一台空的 Redis 服务器。在控制台输入 SET price 13，再输入 GET price。`,
    ],
    addReplica: (master) => [
      '留一份副本',
      `如果 ${master} 宕机，别处都没有它的 key。点“搭建”添加从节点，它会复制每一次写入。`,
    ],
    awaitCopy: (master) => [
      '等待复制',
      `从节点拿到数据之后才有用。${master} 会先等几秒，看看还有没有别的从节点，然后再发送。`,
    ],
    addSentinels: (master) => [
      '安排监控',
      `如果 ${master} 宕机，得有人发现并提升从节点，这就是哨兵的工作。点“搭建”添加三个。`,
    ],
    awaitSentinels: (master) => [
      '等它们互相认识',
      `哨兵起初只知道 ${master}。几秒之内，它们会通过它找到从节点和彼此。`,
    ],
    addClient: () => ['加一个用户', '客户端不停读写，能看出一次故障的代价。点“搭建”添加一个。'],
    kill: (master) => [
      '现在制造故障',
      `让 ${master} 宕机，或者画个圈把它隔离。然后到新的主节点上查一查你的 key。`,
    ],
    addMasters: () => [
      '添加主节点',
      '过半主节点同意后，集群才会替换宕机的主节点，所以至少要三个。点“搭建”添加主节点。',
    ],
    shareSlots: () => [
      '分摊数据',
      '每个 key 属于 16,384 个槽之一，而新的主节点还没有槽。点“搭建”平均分配槽。',
    ],
    awaitCli: () => [
      'redis-cli 正在工作',
      '它在调整集群，集群同时照常服务。槽是一个一个迁移的，几千个要花一些时间。',
    ],
    pointClient: (client) => [
      '告诉客户端',
      `${client} 只知道一个地址，找不到新的主节点。把它拖到哨兵上，它就会去问哨兵。`,
    ],
    watch: () => [
      '主节点宕机了',
      '在它恢复或被替换之前，它的 key 无法写入。看看其他节点怎么做，或者重启它。',
    ],
    explore: () => [
      '找找你的 key',
      '点一台服务器，控制台就会连上它，试试 GET。然后撤销故障，看看有什么变化。',
    ],
  },
});

/** Leads a beginner from one empty server to a deployment that survives its master. */
export function NextStep({ children }: { children: ReactNode }): ReactElement {
  const isCliRunning = useIsCliRunning();
  const { advice, name } = useFrame(useShallow((frame) => adviceFor(frame, isCliRunning)));
  const [title, body] = useText(TEXT)[advice](name);
  return (
    <div className="next-step">
      <h2>{title}</h2>
      <p>
        <Named>{body}</Named>
      </p>
      <div>{children}</div>
    </div>
  );
}
