import type { ReactElement } from 'react';
import type { Arrival } from '../../lab/gossip/arrival.ts';
import type { Failure } from '../../lab/gossip/failure.ts';
import { formatDuration } from '../common/format.ts';
import { Caption, type CaptionTone } from '../picture/caption.tsx';
import { useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { CAPTION_TEXT, type CaptionText } from './caption-text.ts';
import { GRAPH_TEXT, type GraphText } from './text.ts';

type Telling = [tone: CaptionTone, sentences: string];

export default function GossipCaption(): ReactElement {
  const [text, graphText] = [useText(CAPTION_TEXT), useText(GRAPH_TEXT)];
  const { story, calm } = useProbe('gossip', {}) ?? {};
  const [tone, sentences]: Telling = !story
    ? ['plain', calm ? text.calm(calm.stranger) : '']
    : story.kind === 'arrival'
      ? ['recovery', tellArrival(story, text)]
      : tellFailure(story, text, graphText);
  return <Caption tone={tone}>{sentences}</Caption>;
}

function tellArrival(arrival: Arrival, text: CaptionText): string {
  const { phase, subject, contact, featured, stances, settledAtMs = 0, atMs } = arrival;
  const met = stances.filter(({ hops }) => hops === 0).map(({ name }) => name);
  if (phase === 'meeting') return text.meeting(subject, contact);
  if (phase === 'known') return text.known(subject, formatDuration(settledAtMs - atMs), met.length);
  const receiver = stances.find(({ name }) => name === featured?.to);
  if (featured && receiver?.learnedAtMs === undefined)
    return text.carrying(subject, featured.from, featured.to);
  if (receiver?.from) return text.told(subject, receiver.from, receiver.name);
  return phase === 'met' ? text.met(subject, met[0]) : text.spreading(subject);
}

function tellFailure(failure: Failure, text: CaptionText, graphText: GraphText): Telling {
  const { phase, subject, trouble, leader, declarer, featured, settledAtMs = 0, atMs } = failure;
  if (!leader || phase === 'forgotten') return ['plain', text.forgotten(subject)];
  if (!trouble) return ['recovery', (phase === 'returning' ? text.returning : text.recovered)(subject)];
  const { name, majority, masterCount, timeoutMs, tally } = leader;
  const timeout = formatDuration(timeoutMs);
  if (declarer && leader.metStranger) return ['fault', text.displaced(subject, declarer)];
  if (phase === 'agreed')
    return ['fault', text.agreed(subject, declarer, formatDuration(settledAtMs - atMs))];
  if (phase === 'declared')
    return [
      'fault',
      declarer ? text.declared(subject, declarer, tally, masterCount) : text.someAgree(subject),
    ];
  if (phase === 'noMajority')
    return ['fault', text.noMajority(subject, failure.witnessCount, majority, masterCount)];
  if (featured) return ['vote', text.reporting(subject, featured.from, featured.to, majority, masterCount)];
  if (phase === 'tallyFull') return ['vote', text.tallyFull(subject, name, leader.countsEagerly)];
  if (phase === 'reported') return ['vote', text.reported(subject, majority, masterCount)];
  if (phase === 'suspected') return ['suspicion', text.suspected(subject, timeout)];
  const cause =
    trouble === 'cutOff' ? text.cutOff(subject, failure.deafCount) : graphText.trouble[trouble](subject);
  // A node's name keeps its case, even at the start of a sentence.
  const opening = cause.startsWith(`${subject} `) ? cause : cause[0].toUpperCase() + cause.slice(1);
  return ['fault', text.silent(opening, timeout)];
}
