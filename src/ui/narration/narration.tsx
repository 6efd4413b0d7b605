import type { ReactElement } from 'react';
import type { LabEvent } from '../../lab/history/events.ts';
import { formatStep } from '../common/format.ts';
import { Named } from '../common/named.tsx';
import { Caption } from '../picture/caption.tsx';
import { useFrame, useLab, useTarget } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';
import { useSentence } from './use-sentence.ts';

const TEXT = defineText({
  en: {
    lesson: 'Follow the lesson, or take over at any step.',
    calm: (name: string) => `All is well. Kill ${name}, and watch what the others do about it.`,
    alone: (name: string) => `${name} is ready. Type a command in the console.`,
    invitations: {
      cache: 'The cache shields the database. Expire everything, and watch what happens to its queue.',
      locks: 'The workers take turns. Freeze one just before it writes, and see who else gets the lock.',
      'lock-table': 'Each cell is a real run. Click one to watch it.',
      eviction:
        'Once memory is full, each new key pushes one out. Step to the next eviction, and see how it is chosen.',
      policies: 'Start a scan, and then a new trend. LRU and LFU each cope better with one of them.',
    } as Record<string, string | undefined>,
  },
  zh: {
    lesson: '跟着课程走，也可以随时亲自接手。',
    calm: (name) => `一切正常。杀死 ${name}，看看其他节点如何应对。`,
    alone: (name) => `${name} 已就绪。在控制台里输入命令吧。`,
    invitations: {
      cache: '缓存替数据库挡住了流量。让它全部过期，看看数据库的队列会怎样。',
      locks: '工作进程轮流持锁。在写入之前冻结其中一个，看看还有谁会拿到锁。',
      'lock-table': '每个格子都是一次真实的运行，点击即可观看。',
      eviction: '内存满了以后，每进一个新键就挤掉一个旧键。跳到下一次淘汰，看看它是怎么选的。',
      policies: '先扫描，再换个新热点。LRU 和 LFU 各擅长其中一种。',
    },
  },
});

/** A change of the cluster's state follows from something, and that is the news. */
function headlineAt(events: readonly LabEvent[], nowMs: number): LabEvent | undefined {
  const index = events.findLastIndex(({ atMs }) => atMs <= nowMs);
  const isConsequence =
    events[index]?.kind.startsWith('cluster') && events[index - 1]?.atMs === events[index].atMs;
  return events[isConsequence ? index - 1 : index];
}

/** The latest thing that happened, in one sentence. */
export function Narration(): ReactElement {
  const text = useText(TEXT);
  const sentenceOf = useSentence();
  const invitation = text.invitations[useLab((state) => state.view)];
  const event = useFrame(({ events, nowMs }) => {
    const isRoutine = invitation && events.every(({ kind, atMs }) => kind === 'lockTaken' || atMs > nowMs);
    return isRoutine ? undefined : headlineAt(events, nowMs);
  });
  const canRecover = useFrame(({ scenario }) => ['sentinel', 'cluster'].includes(scenario.topology.mode));
  const { name } = useTarget();
  const isLesson = useFrame(({ scenario }) => scenario.lesson !== undefined);
  const opening = isLesson ? text.lesson : (invitation ?? (canRecover ? text.calm(name) : text.alone(name)));
  return (
    <Caption tone={event?.tone ?? 'recovery'} aside={event?.step && <code>{formatStep(event.step)}</code>}>
      <Named>{event ? sentenceOf(event) : opening}</Named>
    </Caption>
  );
}
