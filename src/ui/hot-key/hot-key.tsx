import { type ReactElement, useLayoutEffect, useRef } from 'react';
import type { HotKeyAnswer } from '../../lab/probes/hot-key.ts';
import { freshContext } from '../common/canvas.ts';
import { useReducedMotion } from '../common/use-media-query.ts';
import { Legend } from '../picture/legend.tsx';
import { usePictureBox } from '../picture/use-picture-box.ts';
import { useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { usePalette } from '../theme/palette.ts';
import { drawRequests } from './draw-requests.ts';
import { Headline } from './headline.tsx';
import { boxOf, LaneLabels } from './lane.tsx';
import { type Layout, layOut } from './layout.ts';
import { HOT_KEY_TEXT } from './text.ts';
import { useHotKey } from './use-hot-key.ts';
import './hot-key.css';

const OTHER_KEYS = (
  <>
    {[0, 1, 2].map((hue) => (
      <rect key={hue} x={hue * 7.6} y="3.6" width="6.6" height="6.6" fill={`var(--shard-${hue})`} />
    ))}
  </>
);

/** The requests that go to each server, and the queue in front of one that cannot keep up. */
export default function HotKey(): ReactElement {
  const text = useText(HOT_KEY_TEXT);
  const answer = useHotKey();
  const slowing = useFrame(({ scenario }) => scenario.topology.cpu ?? 1);
  return (
    <div className="hot-key">
      {answer ? <Headline answer={answer} /> : <div />}
      <Roads answer={answer} />
      <footer>
        <Legend
          entries={[
            { mark: 'dot', colour: 'var(--fault)', label: text.legend.hot },
            { mark: OTHER_KEYS, colour: 'var(--muted)', label: text.legend.other },
            {
              mark: <circle cx="11" cy="7" r="3" fill="currentColor" />,
              colour: 'var(--muted)',
              label: text.legend.sent,
            },
          ]}
        />
        <p className="muted">
          {answer?.omittedCount ? text.omitted(answer.omittedCount) : slowing > 1 && text.slowed(slowing)}
        </p>
      </footer>
    </div>
  );
}

function Roads({ answer }: { answer: HotKeyAnswer | undefined }): ReactElement {
  const root = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const box = usePictureBox(root);
  const palette = usePalette(root);
  const isStill = useReducedMotion();
  const isPlaying = useFrame(({ playback }) => playback.state === 'playing');
  const lanes = answer?.lanes ?? [];
  const layout =
    box.em > 0
      ? layOut(
          box,
          answer?.rowCount ?? 0,
          lanes.map(({ name, row }) => ({ row, isJammed: name === answer?.jam?.server })),
        )
      : undefined;
  useLayoutEffect(() => {
    if (!canvas.current || !layout || !palette) return;
    const drawn = isStill && isPlaying ? lanes.map((lane) => ({ ...lane, trail: [] })) : lanes;
    drawRequests(freshContext(canvas.current, box), drawn, layout, palette);
  });
  return (
    <div className="hot-key-roads" ref={root}>
      <canvas ref={canvas} aria-hidden="true" />
      {answer && layout && (
        <>
          <Client answer={answer} layout={layout} />
          {lanes.map((lane, index) => (
            <LaneLabels key={lane.name} lane={lane} answer={answer} place={layout.lanes[index]} em={box.em} />
          ))}
        </>
      )}
    </div>
  );
}

function Client({ answer: { hot }, layout }: { answer: HotKeyAnswer; layout: Layout }): ReactElement {
  const text = useText(HOT_KEY_TEXT);
  const name = useFrame(({ members }) => {
    const clients = members.filter(({ client }) => client && client.kind !== 'database');
    return clients.length === 1 ? clients[0].name : undefined;
  });
  const hasAppCache = useFrame(({ scenario }) => Boolean(scenario.app?.remedies?.localCache));
  const tally = hot?.remedy === 'localCache' ? hot.tally : undefined;
  return (
    <div className="hot-key-client" data-narrow={layout.isNarrow || undefined} style={boxOf(layout.client)}>
      <div>
        <p>
          <b>{name ?? text.clients}</b> {name && <span className="muted">{text.client}</span>}
        </p>
        {hot && (
          <p className="hot-key-wish">
            <strong>{hot.key}</strong> {hot.rate === undefined ? text.asksOften : text.asks(hot.rate)}
          </p>
        )}
        {(tally || hasAppCache) && (
          <p className="hot-key-local">
            <strong>{text.localCache}</strong>{' '}
            {tally && tally.reads > 0 && text.answersLocally(tally.localReads / tally.reads)}
          </p>
        )}
      </div>
    </div>
  );
}
