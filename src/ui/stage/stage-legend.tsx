import type { ReactElement } from 'react';
import { Legend, type LegendEntry } from '../picture/legend.tsx';
import { useFrame } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';
import { shardColour } from '../theme/palette.ts';
import type { Manner } from './floor.tsx';
import { type Density, hasWords } from './layout.ts';
import { BADGES } from './node-card.tsx';

const TEXT = defineText({
  en: {
    requests: 'requests',
    copies: 'copies',
    watches: 'watches',
    message: 'message',
    reply: 'reply',
    master: 'master',
    down: 'down',
    doubts: 'has doubts',
  },
  zh: {
    requests: '请求',
    copies: '复制',
    watches: '监视',
    message: '消息',
    reply: '回复',
    master: '主节点',
    down: '下线',
    doubts: '有疑虑',
  },
});

const ARROW = <path d="M0 7h15M22 7l-8-4v8z" fill="currentColor" stroke="currentColor" strokeWidth="2" />;
const badge = (path: string): ReactElement => (
  <path
    d={path}
    transform="translate(4)"
    fill="none"
    stroke="currentColor"
    strokeWidth="2"
    strokeLinecap="round"
  />
);

/** The marks that carry no words of their own. `isBrief`: it has one line, so it leaves out what the cards make plain. */
export function StageLegend({
  manner,
  density,
  isBrief,
}: {
  manner: Manner;
  density: Density;
  isBrief: boolean;
}): ReactElement {
  const text = useText(TEXT);
  const mode = useFrame((frame) => frame.scenario.topology.mode);
  const hasClients = useFrame(({ members }) => members.some(({ role }) => role === 'client'));
  const hasReplicas = useFrame(({ members }) => members.some(({ follows }) => follows));
  const isDetailed = manner === 'detailed';
  const isWorded = hasWords({ density });
  const hasLines = density !== 'dot' && (isWorded || !isBrief);
  const grey = 'var(--line-strong)';
  const entries: (LegendEntry | false)[] = [
    !isWorded && { mark: 'area', colour: shardColour(0), label: text.master },
    !isWorded && { mark: badge(BADGES.fault), colour: 'var(--fault)', label: text.down },
    !isWorded && { mark: badge(BADGES.suspicion), colour: 'var(--suspicion)', label: text.doubts },
    hasLines && hasClients && { mark: ARROW, colour: grey, label: text.requests },
    hasLines && hasReplicas && { mark: ARROW, colour: shardColour(0), label: text.copies },
    hasLines &&
      (mode === 'sentinel' || (mode === 'cluster' && isDetailed)) && {
        mark: 'dashes',
        colour: 'color-mix(in srgb, var(--vote) 45%, var(--surface))',
        label: text.watches,
      },
    isDetailed && { mark: 'dot', colour: grey, label: text.message },
    isDetailed && { mark: 'ring', colour: grey, label: text.reply },
  ];
  return <Legend entries={entries.filter((entry) => entry !== false)} />;
}
