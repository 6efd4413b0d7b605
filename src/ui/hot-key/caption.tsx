import type { ReactElement } from 'react';
import type { HotKeyAnswer } from '../../lab/probes/hot-key.ts';
import type { Scenario } from '../../lab/scenario/schema.ts';
import { Named } from '../common/named.tsx';
import { Caption, type CaptionTone } from '../picture/caption.tsx';
import { useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { HOT_KEY_TEXT, type HotKeyText } from './text.ts';
import { useHotKey } from './use-hot-key.ts';

export default function HotKeyCaption(): ReactElement {
  const text = useText(HOT_KEY_TEXT).captions;
  const answer = useHotKey();
  const scenario = useFrame((frame) => frame.scenario);
  const [tone, sentence] = answer ? captionOf(answer, scenario, text) : ['plain' as const, ''];
  return (
    <Caption tone={tone}>
      <Named>{sentence}</Named>
    </Caption>
  );
}

function captionOf(
  answer: HotKeyAnswer,
  { topology: { cpu = 1 }, app }: Scenario,
  text: HotKeyText['captions'],
): [CaptionTone, string] {
  const { hot, jam, attempt, lanes, failingServer, hotReplicas } = answer;
  const shard = attempt?.kind === 'shard' ? attempt : undefined;
  if (jam?.cause === 'silence') {
    const isUp = lanes.some(({ name, status }) => name === jam.server && status === 'up');
    return ['fault', (isUp ? text.silent : text.down)(jam.server)];
  }
  if (failingServer) return ['fault', text.failing(failingServer)];
  if (app?.remedies?.localCache && (!jam || hot)) return [jam ? 'suspicion' : 'recovery', text.appCache];
  if (shard?.outcome === 'failed') return ['fault', text.joinFailed(shard.name)];
  if (shard?.outcome === 'working')
    return ['suspicion', text.joining(shard.name) + (jam ? text.willItShrink : '')];
  if (!hot)
    return jam
      ? ['suspicion', text.draining(jam.server)]
      : ['plain', text.calm + (cpu > 1 ? text.slowed(cpu) : '')];
  if (hot.remedy !== 'none') {
    const tone = jam ? 'suspicion' : 'recovery';
    if (hot.remedy !== 'replicas') return [tone, text[hot.remedy](hot.key)];
    return hotReplicas.length > 0 ? [tone, text.replicas(hotReplicas)] : ['suspicion', text.noReplicas];
  }
  if (!jam) return ['suspicion', text.hot(hot.key)];
  if (jam.cause === 'work') return ['fault', text.overworked(jam.server)];
  if (shard) return ['fault', text.shardUseless(shard.name, hot.key, jam.server)];
  const hasOtherMasters = lanes.some(
    ({ name, role, status }) => name !== jam.server && role === 'master' && status === 'up',
  );
  return ['fault', text.jammed(hot.key, jam.server) + (hasOtherMasters ? text.othersIdle : '')];
}
