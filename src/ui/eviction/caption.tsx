import type { ReactElement } from 'react';
import type { Arrival, EvictionPlot, Scene } from '../../lab/eviction/scene.ts';
import type { Contents } from '../../lab/eviction/watch.ts';
import { formatBytes } from '../common/format.ts';
import { Caption, type CaptionTone } from '../picture/caption.tsx';
import { useFrame } from '../state/hooks.ts';
import { usePreferences } from '../state/preferences.ts';
import { useText } from '../text/text.ts';
import { CAPTION_TEXT, type CaptionText } from './caption-text.ts';
import { isRandom, isVolatile } from './policy.ts';
import { EVICTION_TEXT } from './text.ts';
import { SCAN_POLICIES, usePolicyVariants } from './use-policy-variants.ts';
import { useScans, useScene } from './use-scene.ts';

type Told = [tone: CaptionTone, ...sentences: (string | false | undefined)[]];

const ARRIVAL_TONES: Record<Arrival, CaptionTone> = {
  sent: 'plain',
  fitted: 'recovery',
  overLimit: 'suspicion',
  stuck: 'suspicion',
  refused: 'fault',
};

export default function EvictionCaption(): ReactElement {
  const [text, labels] = [useText(CAPTION_TEXT), useText(EVICTION_TEXT)];
  const gap = usePreferences(({ language }) => (language === 'zh' ? '' : ' '));
  const scene = useScene();
  const isPaused = useFrame(({ playback }) => playback.state === 'paused');
  const isCompared = usePolicyVariants(SCAN_POLICIES).areThere && scene?.plot.kind === 'scan';
  const { scans, winner } = useScans(isCompared ? scene.node : undefined);
  const tell = (): Told => {
    if (!scene) return ['plain'];
    const { node, contents, plot } = scene;
    if (!contents) return ['fault', labels.down(node)];
    if (scene.isFrozen) return ['suspicion', text.frozen(node)];
    if (plot.kind === 'live') return tellState(text, scene, contents);
    if (plot.kind === 'eviction') return tellEviction(text, plot, contents, scene.guess);
    if (plot.kind === 'arrival') {
      return [
        ARRIVAL_TONES[plot.arrival],
        text.arrivals[plot.arrival](plot.key),
        plot.arrival === 'sent' && isPaused && text.pressPlay,
      ];
    }
    if (!plot.isOver) return ['suspicion', text.scanning];
    if (winner) return ['fault', text.scanWinners[winner]];
    return ['plain', scans.every(Boolean) ? text.scanDraw : text.scanOver];
  };
  const [tone, ...sentences] = tell();
  return <Caption tone={tone}>{sentences.filter(Boolean).join(gap)}</Caption>;
}

function tellState(text: CaptionText, { node, guess }: Scene, { census, misreadCount }: Contents): Told {
  const { policy, measure, maxBytes } = census;
  const used = formatBytes(census.usedBytes);
  if (maxBytes === 0) return ['plain', text.unlimited(node, used)];
  if (census.ignoresLimit) return ['plain', text.replica(node)];
  if (census.isOutOfMemory) return ['fault', text.outOfMemory(node)];
  if (!census.isFull) return ['recovery', text.hasRoom(node, used, formatBytes(maxBytes))];
  if (policy === 'noeviction') return ['plain', text.neverEvicts];
  if (misreadCount > 0 && measure !== 'ttl') return ['suspicion', text.misread(misreadCount)];
  const aim = text.aims[isRandom(policy) ? 'random' : measure];
  const ttlNote = isVolatile(policy) && text.onlyWithTtl;
  if (guess !== undefined) return ['plain', aim, ttlNote, text.guessed(guess)];
  return ['plain', !ttlNote && text.full, aim, ttlNote, text.invitation];
}

function tellEviction(
  text: CaptionText,
  plot: EvictionPlot,
  { census, shelf }: Contents,
  guess: string | undefined,
): Told {
  const { beat, source, victim, missed, further, verdict, pool } = plot;
  const { measure, policy } = census;
  const haveTtl = isVolatile(policy);
  if (beat === 'sample') {
    const pick = source === 'chance' ? text.sampleOne(haveTtl) : text.sample(plot.sample.length, haveTtl);
    return ['vote', text.nextCommand(plot.nextCommand), pick];
  }
  if (beat === 'rank')
    return [
      'vote',
      text.rank(
        measure,
        pool.some(({ isNew }) => !isNew),
      ),
    ];
  const evicts = [
    text.evicts[source](victim.key, measure),
    victim.key === shelf.newcomer?.key && text.itself,
    further.count > 0 && text.further(further.count),
  ];
  const hindsight = missed
    ? text.missed(missed.key, measure, missed.isInPool)
    : source !== 'chance' && further.count === 0 && text.noneBetter;
  if (!verdict || guess === undefined)
    return [
      'fault',
      ...evicts,
      hindsight,
      beat === 'done' && source === 'sample' && evicts.filter(Boolean).length === 1 && text.again,
    ];
  const said = text.verdicts[verdict](guess, measure);
  return verdict === 'right' ? ['recovery', said, ...evicts, hindsight] : ['fault', ...evicts, said];
}
