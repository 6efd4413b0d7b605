import type { ReactElement } from 'react';
import type { LabEvent } from '../../lab/history/events.ts';
import { formatStep } from '../common/format.ts';
import { Named } from '../common/named.tsx';
import { useFrame, useLab, useTarget } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';
import { useSentence } from './use-sentence.ts';
import './narration.css';

const TEXT = defineText({
  en: {
    calm: (name: string) => `All is well. Kill ${name}, and watch what the others do about it.`,
    alone: (name: string) => `${name} is ready. Type a command in the console.`,
  },
  zh: {
    calm: (name) => `一切正常。杀死 ${name}，看看其他节点如何应对。`,
    alone: (name) => `${name} 已就绪。在控制台里输入命令吧。`,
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
  const event = useFrame(({ events, nowMs }) => headlineAt(events, nowMs));
  const canRecover = useFrame(({ scenario }) => ['sentinel', 'cluster'].includes(scenario.topology.mode));
  const notice = useLab((state) => state.notice);
  const { name } = useTarget();
  const sentence = notice ?? (event ? sentenceOf(event) : canRecover ? text.calm(name) : text.alone(name));
  return (
    <div className="narration" data-tone={notice ? 'fault' : (event?.tone ?? 'recovery')}>
      <p role="status">
        <Named>{sentence}</Named>
      </p>
      {!notice && event?.step && <code>{formatStep(event.step)}</code>}
    </div>
  );
}
