import type { ReactElement } from 'react';
import type { GossipAnswer } from '../../lab/probes/gossip.ts';
import { Legend, type LegendEntry } from '../picture/legend.tsx';
import { useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { isSettled } from './scene.ts';
import { LEGEND_TEXT } from './text.ts';

const comet = (radius: number): ReactElement => (
  <>
    <path d="M3 7h12" stroke="currentColor" strokeWidth={radius} strokeLinecap="round" opacity="0.35" />
    <circle cx="15" cy="7" r={radius} fill="currentColor" />
  </>
);
const disc = (props: React.SVGProps<SVGCircleElement>): ReactElement => (
  <circle cx="11" cy="7" r="6" fill="none" stroke="currentColor" strokeWidth="1.6" {...props} />
);
const MARKS = {
  arrow: <path d="M1 6h13V2.5L22 7l-8 4.5V8H1z" fill="currentColor" />,
  envelope: (
    <>
      <rect x="2" y="1" width="18" height="12" rx="2.5" fill="currentColor" />
      <path d="M5 4l6 4.5L17 4" fill="none" stroke="var(--surface)" strokeWidth="1.5" />
    </>
  ),
  timer: (
    <>
      <path d="M11 7V1a6 6 0 1 1-5.2 9z" fill="currentColor" opacity="0.45" />
      {disc({ stroke: 'var(--line-strong)' })}
    </>
  ),
  tally: (
    <>
      {disc({ r: 5.5, stroke: 'var(--line)', strokeWidth: 3 })}
      <path d="M11 1.5a5.5 5.5 0 1 1-4.8 8.2" fill="none" stroke="currentColor" strokeWidth="3" />
    </>
  ),
  ownShare: (
    <>
      {disc({ r: 5.5, stroke: 'var(--line)', strokeWidth: 3 })}
      <path d="M11 1.5a5.5 5.5 0 0 1 5.5 5.5" fill="none" stroke="currentColor" strokeWidth="3" />
    </>
  ),
  cross: <path d="M7 3l8 8M15 3l-8 8" stroke="currentColor" strokeWidth="2" />,
};

/** Only the marks that the story has at this point. */
export function GossipLegend({
  story,
  isCrowd,
  hasReplicas,
}: {
  story: GossipAnswer['story'];
  isCrowd: boolean;
  hasReplicas: boolean;
}): ReactElement {
  const text = useText(LEGEND_TEXT);
  const hasCuts = useFrame(({ cuts }) => cuts.length > 0);
  const entry = (mark: LegendEntry['mark'], token: string, label: string): LegendEntry => ({
    mark,
    colour: `var(--${token})`,
    label,
  });
  const solid = disc({ fill: 'currentColor' });
  const isMoving = !isSettled(story);
  const heartbeats = (token: string, label: string): LegendEntry[] =>
    isMoving ? [entry(comet(4), token, label), entry(comet(2.5), 'line-strong', text.carriesNone)] : [];
  const entries = !story
    ? [
        entry(disc({}), 'line-strong', hasReplicas ? text.master : text.node),
        entry(comet(2.5), 'line-strong', text.heartbeat),
        entry(MARKS.envelope, 'ink', text.example),
        entry(disc({ fill: 'var(--line)' }), 'ink', text.mentioned),
      ]
    : story.kind === 'arrival'
      ? [
          entry(solid, 'recovery', text.knows),
          entry(MARKS.arrow, 'recovery', isCrowd ? text.longestWay : text.told),
          ...heartbeats('recovery', text.carriesNews(story.subject)),
        ]
      : [
          ...(story.agreeingCount > 0
            ? [
                entry(disc({ fill: 'currentColor', fillOpacity: 0.14 }), 'fault', text.agrees),
                ...(isCrowd ? [] : [entry(MARKS.arrow, 'fault', text.broadcast)]),
              ]
            : [entry(MARKS.timer, 'suspicion-mark', text.timer)]),
          entry(MARKS.ownShare, 'suspicion-mark', text.ownSuspicion),
          entry(MARKS.tally, 'vote', text.tally),
          ...heartbeats('vote', text.carriesReport),
        ];
  if (hasReplicas)
    entries.push(
      entry(disc({ r: 4 }), 'line-strong', story?.kind === 'failure' ? text.mutedReplica : text.replica),
    );
  if (hasCuts && isMoving) entries.push(entry(MARKS.cross, 'fault', text.blocked));
  return <Legend entries={entries} />;
}
