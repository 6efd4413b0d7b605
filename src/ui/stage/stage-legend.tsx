import type { ReactElement } from 'react';
import { Legend, type LegendEntry } from '../picture/legend.tsx';
import { deployedModeOf } from '../build/deployment.ts';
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
    doubts: 'unsettled',
    sentinel: 'sentinel',
    voting: 'voting',
    promoted: 'new master',
  },
  zh: {
    requests: '请求',
    copies: '复制',
    watches: '监视',
    message: '消息',
    reply: '回复',
    master: '主节点',
    down: '下线',
    doubts: '状态未定',
    sentinel: '哨兵',
    voting: '参与投票',
    promoted: '新的主节点',
  },
});

const ARROW = <path d="M0 7h15M22 7l-8-4v8z" fill="currentColor" stroke="currentColor" strokeWidth="2" />;
const HEXAGON = <path d="M7.5 1h7L18 7l-3.5 6h-7L4 7z" fill="none" stroke="currentColor" strokeWidth="1.5" />;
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

/** The marks that carry no words of their own. */
export function StageLegend({ manner, density }: { manner: Manner; density: Density }): ReactElement {
  const text = useText(TEXT);
  const mode = useFrame(deployedModeOf);
  const hasClients = useFrame(({ members }) => members.some(({ role }) => role === 'client'));
  const hasReplicas = useFrame(({ members }) => members.some(({ follows }) => follows));
  const isDetailed = manner === 'detailed';
  const isWorded = hasWords({ density });
  const hasLines = density !== 'dot';
  const grey = 'var(--line-strong)';
  const entries: (LegendEntry | false)[] = [
    !isWorded && { mark: 'area', colour: shardColour(0), label: text.master },
    !isWorded && { mark: badge(BADGES.fault), colour: 'var(--fault)', label: text.down },
    !isWorded && { mark: badge(BADGES.suspicion), colour: 'var(--suspicion)', label: text.doubts },
    !isWorded && { mark: badge(BADGES.vote), colour: 'var(--vote)', label: text.voting },
    !isWorded && { mark: badge(BADGES.recovery), colour: 'var(--recovery)', label: text.promoted },
    density === 'tile' &&
      mode === 'sentinel' && { mark: HEXAGON, colour: 'var(--vote)', label: text.sentinel },
    hasLines && hasClients && { mark: ARROW, colour: grey, label: text.requests },
    hasLines && hasReplicas && { mark: ARROW, colour: shardColour(0), label: text.copies },
    isWorded &&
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
