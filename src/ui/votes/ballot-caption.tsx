import type { ReactElement } from 'react';
import type { EventKind } from '../../lab/history/event-kinds.ts';
import type { Ballots } from '../../lab/probes/election/ballots.ts';
import { Named } from '../common/named.tsx';
import { WhyButton } from '../diagnosis/why-button.tsx';
import { Narration } from '../narration/narration.tsx';
import { Caption, type CaptionTone } from '../picture/caption.tsx';
import { useBallots } from '../stage/use-ballots.ts';
import { useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { BALLOT_TEXT, type BallotText } from './ballot-text.ts';

/**
 * The latest of these events decides what the caption tells. After one that is true, such as killing the leader, it
 * tells that event. One that is false is a step of the election, and brings the caption back to the election.
 */
const OVERTAKES: Partial<Record<EventKind, boolean>> = {
  action: true,
  noGoodReplica: true,
  sdown: false,
  tryFailover: false,
  elected: false,
  promoted: false,
};

function captionOf(ballots: Ballots, text: BallotText['captions']): [CaptionTone, string] | undefined {
  const { subject, phase, opinions, rounds, votesNeeded, voterCount, successor, isOrdered } = ballots;
  const round = rounds.at(-1);
  if (phase === 'calm') return ['recovery', text.calm(subject, voterCount)];
  if (phase === 'calledOff' || isOrdered) return undefined;
  if (!round) {
    const { voters, needed, isAgreed } = opinions;
    if (voters.length === 0) return undefined;
    return ['suspicion', isAgreed ? text.agreed(subject) : text.doubt(voters[0], subject, needed)];
  }
  const { name } = round.frontRunner;
  const { outcome, candidates } = round;
  if (outcome === 'won')
    return successor ? ['recovery', text.done(name, successor)] : ['vote', text.won(name)];
  if (outcome === 'split') return ['fault', text.split(subject)];
  if (outcome === 'short') return ['fault', text.short(name, votesNeeded)];
  return [
    'vote',
    candidates.length > 1 ? text.rivals(candidates.length, votesNeeded) : text.standing(name, votesNeeded),
  ];
}

/** Tells the election as it goes. Before and after it, whatever else has happened is the news. */
export default function BallotCaption(): ReactElement {
  const text = useText(BALLOT_TEXT);
  const ballots = useBallots();
  const isOvertaken = useFrame(({ events, nowMs }) => {
    const latest = events.findLast(({ kind, atMs }) => atMs <= nowMs && Object.hasOwn(OVERTAKES, kind));
    return latest !== undefined && OVERTAKES[latest.kind];
  });
  const caption = ballots && !isOvertaken && captionOf(ballots, text.captions);
  if (!caption) return <Narration />;
  return (
    <Caption tone={caption[0]} aside={<WhyButton />}>
      <Named>{caption[1]}</Named>
    </Caption>
  );
}
