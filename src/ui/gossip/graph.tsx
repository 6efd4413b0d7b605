import { type ReactElement, useLayoutEffect, useMemo, useRef } from 'react';
import type { GossipAnswer } from '../../lab/probes/gossip.ts';
import { freshContext } from '../common/canvas.ts';
import { useReducedMotion } from '../common/use-media-query.ts';
import { usePictureBox } from '../picture/use-picture-box.ts';
import { useFrame, useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { usePalette } from '../theme/palette.ts';
import { drawGraph } from './draw-graph.ts';
import { letteringOf } from './labels.ts';
import { layOut } from './layout.ts';
import { LINE_HEIGHT } from './place-labels.ts';
import { type Presence, type Scene, sceneOf } from './scene.ts';
import { GRAPH_TEXT } from './text.ts';

/** In em. */
const INSIDE_LINE_HEIGHT = 1.08;

/** The nodes, what each believes, and the messages between them. */
export function Graph({
  answer,
  members,
}: {
  answer: GossipAnswer;
  members: readonly Presence[];
}): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  const { width, height, em } = usePictureBox(ref);
  // Each answer has lists of its own, and the layout changes only with what is in them.
  const roster = JSON.stringify([answer.founders, answer.newcomers]);
  const layout = useMemo(() => {
    const [founders, newcomers] = JSON.parse(roster) as string[][];
    return width > 0 && height > 0 && em > 0 ? layOut(founders, newcomers, { width, height, em }) : undefined;
  }, [roster, width, height, em]);
  const scene = useMemo(() => layout && sceneOf(answer, members, layout), [answer, members, layout]);
  return (
    <div ref={ref} className="gossip-graph">
      {scene && <Shapes scene={scene} />}
      {scene && <Words scene={scene} />}
    </div>
  );
}

/** The only part that is drawn again for every frame. */
function Shapes({ scene }: { scene: Scene }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const palette = usePalette(canvas);
  const marks = useProbe('busMarks', {});
  const nowMs = useFrame((frame) => frame.nowMs);
  const isPlaying = useFrame(({ playback }) => playback.state === 'playing');
  const isCalm = useReducedMotion() && isPlaying;
  useLayoutEffect(() => {
    const shown = (marks ?? []).filter(({ kind }) => !isCalm || kind === 'meet' || kind === 'fail');
    if (canvas.current && palette)
      drawGraph(freshContext(canvas.current, scene.layout), scene, shown, nowMs, palette);
  }, [scene, marks, nowMs, palette, isCalm]);
  return <canvas ref={canvas} aria-hidden="true" />;
}

function Words({ scene }: { scene: Scene }): ReactElement {
  const text = useText(GRAPH_TEXT);
  const { labels, insides } = letteringOf(scene, text);
  const { em } = scene.layout;
  return (
    <svg role="group" aria-label={text.graph}>
      {insides.flatMap(({ node: { name, x, y, look, isFaint }, lines }) =>
        lines.map((line, row) => (
          <text
            key={`${name} ${row}`}
            className="gossip-inside"
            data-look={look}
            data-is-faint={isFaint}
            x={x}
            y={y + (row - (lines.length - 1) / 2) * INSIDE_LINE_HEIGHT * em}
          >
            {line}
          </text>
        )),
      )}
      {labels.map(
        ({ key, lines, leader }) =>
          leader && (
            <polyline
              key={key}
              className="gossip-leader"
              data-tone={lines.at(-1)?.[0].tone}
              points={leader.map(({ x, y }) => `${x},${y}`).join(' ')}
            />
          ),
      )}
      {labels.map(({ key, x, y, halfWidth, halfHeight, lines, leader }) => (
        <g key={key} className="gossip-label" data-label={key} data-tone={lines.at(-1)?.[0].tone}>
          {leader && (
            <rect
              x={x - halfWidth}
              y={y - halfHeight}
              width={2 * halfWidth}
              height={2 * halfHeight}
              rx={em / 2}
            />
          )}
          {lines.map((spans, row) => (
            <text key={row} x={x} y={y + (row - (lines.length - 1) / 2) * LINE_HEIGHT * em}>
              {spans.map((span, index) => (
                <tspan key={index} data-tone={span.tone}>
                  {span.text}
                </tspan>
              ))}
            </text>
          ))}
        </g>
      ))}
    </svg>
  );
}
