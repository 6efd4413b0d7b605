import type { ReactElement } from 'react';
import type { LabEvent } from '../../lab/history/events.ts';
import { useHasDetails } from '../app/details-switch.tsx';
import { firstFew, formatStep } from '../common/format.ts';
import { Named } from '../common/named.tsx';
import { WhyButton } from '../diagnosis/why-button.tsx';
import { Caption } from '../picture/caption.tsx';
import { deployedModeOf } from '../build/deployment.ts';
import { useFrame, useLab, useProbe } from '../state/hooks.ts';
import { byName } from '../state/members.ts';
import { defineText, useText } from '../text/text.ts';
import { CONCLUSION_TEXT, conclusionInWords } from './conclusion-text.ts';
import { useSentence } from './use-sentence.ts';

const TEXT = defineText({
  en: {
    lesson: 'Follow the lesson, or take over at any step.',
    calm: {
      sentinel: (name: string) =>
        `All is well. Writes go to one server, the master ${name}, and replicas keep copies. If it dies, someone has to notice and promote a copy. That is the job of the sentinels.`,
      cluster: (name: string) =>
        `Each master holds a share of the keys, and its replicas keep copies. If ${name} dies, the other masters have to notice, and vote for a replica to take its place.`,
    },
    stranded: (name: string, key: string) =>
      `${name} still takes writes, but no replica gets them. The latest ${key} is on ${name} alone, and will be lost if ${name} is replaced.`,
    stillUnanswered: (names: string) => `But calls from ${names} still get no answer.`,
    stillFailing: (names: string) => `But requests from ${names} still fail.`,
    separator: ', ',
    patience: 'A short silence may mean nothing, so nobody acts until a timeout has passed.',
    alone: (name: string) => `${name} is ready. Type a command in the console.`,
    invitations: {
      code: 'A program has the real ioredis client, as redis. Change the code and press Run, or kill a server and see which line has to wait.',
      'lock-table': 'Each cell is a real run. Click one to watch it.',
      policies: 'Start a scan, and then a new trend. LRU and LFU each cope better with one of them.',
    } as Record<string, string | undefined>,
  },
  zh: {
    lesson: '跟着课程走，也可以随时亲自接手。',
    calm: {
      sentinel: (name) =>
        `一切正常。写入都发给主节点 ${name}，从节点保存副本。它一旦宕机，就得有人发现，并把一个副本提升为主节点。这就是哨兵的工作。`,
      cluster: (name) =>
        `每个主节点保存一部分 key，它的从节点保存副本。${name} 一旦宕机，其他主节点要发现这件事，并投票选出一个从节点来接替。`,
    },
    stranded: (name, key) =>
      `${name} 仍在接受写入，却传不到任何从节点。${key} 的最新值只在 ${name} 上，一旦 ${name} 被换掉就会丢失。`,
    stillUnanswered: (names) => `但 ${names} 的调用仍然没有回音。`,
    stillFailing: (names) => `但 ${names} 的请求仍在失败。`,
    separator: '、',
    patience: '短暂的沉默未必是故障，所以要等到超时才会有人行动。',
    alone: (name) => `${name} 已就绪。在控制台里输入命令吧。`,
    invitations: {
      code: '程序里的 redis 是真正的 ioredis 客户端。修改代码后点击“运行”，或者让服务器宕机，看看哪一行在等待。',
      'lock-table': '每个格子都是一次真实的运行，点击即可观看。',
      policies: '先扫描，再换个新热点。LRU 和 LFU 各擅长其中一种。',
    },
  },
});

/** Clients are given this long to hear of a recovery, before the caption says that it has not reached them. */
const CATCHING_UP_MS = 1000;

/** A change of the cluster's state follows from something, and that is the news. */
function headlineAt(events: readonly LabEvent[], nowMs: number): LabEvent | undefined {
  const index = events.findLastIndex(({ atMs }) => atMs <= nowMs);
  const isConsequence =
    events[index]?.kind.startsWith('cluster') && events[index - 1]?.atMs === events[index].atMs;
  return events[isConsequence ? index - 1 : index];
}

/** An event's sentence. Between a fault and the first suspicion no node reports anything, and that needs telling too. */
function useTelling(event: LabEvent | undefined): string | undefined {
  const text = useText(TEXT);
  const sentenceOf = useSentence();
  const watched = useProbe('watchedKey', {}) || undefined;
  const { diagnosis } = useProbe('findings', {}) ?? {};
  const reasons = diagnosis?.reasons ?? [];
  const isMasterStranded = watched?.copies[watched.master ?? '']?.standing === 'stranded';
  const isUnnoticed =
    reasons[0]?.kind !== 'misconf' &&
    reasons.some(({ kind }) => kind === 'patience' || kind === 'nodeTimeout');
  const isWritable = useFrame(
    ({ members }) => (byName(members).get(watched?.master ?? '')?.rates.ok ?? 0) > 0,
  );
  if (!event) return undefined;
  if (watched?.master && isMasterStranded && isWritable && event.step && 'cut' in event.step)
    return text.stranded(watched.master, watched.key);
  return event.kind === 'clientFailing' && isUnnoticed
    ? `${sentenceOf(event)} ${text.patience}`
    : sentenceOf(event);
}

/** For good news that has not ended the outage: a sentence that says whom it still holds up. */
function useCaveat(event: LabEvent | undefined): string | undefined {
  const text = useText(TEXT);
  const { outage } = useProbe('findings', {}) ?? {};
  return useFrame(({ members, nowMs }) => {
    if (event?.tone !== 'recovery' || nowMs - event.atMs < CATCHING_UP_MS || outage?.isOver !== false)
      return undefined;
    const failing = members.filter(({ client, rates }) => client && rates.failed > 0);
    const unserved =
      failing.length > 0
        ? failing
        : members.filter(({ client, status }) => client?.isUnanswered && status === 'up');
    if (unserved.length === 0) return undefined;
    const names = firstFew(unserved.map(({ name }) => name)).join(text.separator);
    return failing.length > 0 ? text.stillFailing(names) : text.stillUnanswered(names);
  });
}

/** The latest thing that happened and then, without the details, what came of it all. */
export function Narration(): ReactElement {
  const text = useText(TEXT);
  const invitation = text.invitations[useLab((state) => state.view)];
  const event = useFrame(({ events, nowMs }) => {
    const isRoutine = invitation && events.every(({ kind, atMs }) => kind === 'lockTaken' || atMs > nowMs);
    return isRoutine ? undefined : headlineAt(events, nowMs);
  });
  const mode = useFrame(deployedModeOf);
  const calm = mode === 'sentinel' || mode === 'cluster' ? text.calm[mode] : text.alone;
  const name = useFrame(({ members }) => (members.find(({ role }) => role === 'master') ?? members[0]).name);
  const hasDetails = useHasDetails();
  const telling = useTelling(event);
  const caveat = useCaveat(event);
  const conclusionText = useText(CONCLUSION_TEXT);
  const conclusion = useProbe('conclusion', hasDetails ? undefined : {});
  const [tone, sentence] =
    conclusion && !hasDetails
      ? conclusionInWords(conclusion, conclusionText)
      : caveat
        ? ['fault' as const, `${telling}${conclusionText.space}${caveat}`]
        : [event?.tone, telling];
  const isLesson = useFrame(({ scenario }) => scenario.lesson !== undefined);
  const opening = isLesson ? text.lesson : (invitation ?? calm(name));
  return (
    <Caption
      tone={tone ?? 'recovery'}
      aside={hasDetails ? event?.step && <code>{formatStep(event.step)}</code> : <WhyButton />}
    >
      <Named>{sentence ?? opening}</Named>
    </Caption>
  );
}
