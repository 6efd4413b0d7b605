import { line, max, scaleLinear } from 'd3';
import { type ReactElement, useEffect, useState } from 'react';
import type { BusTraffic } from '../../lab/probes/bus-traffic.ts';
import type { Size } from '../common/use-size.ts';
import { useController, useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { OPINIONS_TEXT } from './opinions-text.ts';

const SHARD_COUNTS = [3, 6, 15, 30, 50];

/** Idle clusters of other sizes, each really run with this one's settings. */
function useOtherSizes(): BusTraffic[] {
  const { session } = useController();
  const settings = useFrame(({ scenario }) => JSON.stringify(scenario.topology.config));
  const [measured, setMeasured] = useState({ settings, points: [] as BusTraffic[] });
  const points = measured.settings === settings ? measured.points : [];
  const next = SHARD_COUNTS.at(points.length);
  useEffect(() => {
    let isWanted = next !== undefined;
    const add = (point: BusTraffic): unknown =>
      isWanted &&
      setMeasured((old) => ({ settings, points: [...(old.settings === settings ? old.points : []), point] }));
    if (next !== undefined) session.measureBus(next).then(add, () => {});
    return () => void (isWanted = false);
  }, [session, settings, next]);
  return points;
}

/** What the bus costs each node, against the size of the cluster. */
export function TrafficChart({ live, size }: { live: BusTraffic | undefined; size: Size }): ReactElement {
  const text = useText(OPINIONS_TEXT);
  const others = useOtherSizes();
  const kilobytes = ({ bytesPerNodeSecond }: BusTraffic): number => bytesPerNodeSecond / 1024;
  const all = live ? [...others, live] : others;
  const x = scaleLinear([0, Math.max(100, live?.nodeCount ?? 0)], [50, size.width - 14]);
  const y = scaleLinear([0, max(all, kilobytes) ?? 1], [size.height - 38, 30]).nice(4);
  const isOnRight = live !== undefined && x(live.nodeCount) > size.width * 0.6;
  return (
    <svg role="img" aria-label={text.traffic} aria-busy={others.length < SHARD_COUNTS.length}>
      <text className="muted-ink" x={4} y={14}>
        {text.perNode}
      </text>
      {y.ticks(4).map((value) => (
        <g key={value}>
          <line className="gridline" x1={x(0)} x2={x.range()[1]} y1={y(value)} y2={y(value)} />
          <text className="muted-ink" x={x(0) - 5} y={y(value) + 4} textAnchor="end">
            {value}&nbsp;kB
          </text>
        </g>
      ))}
      {x.ticks(4).map((count) => (
        <text key={count} className="muted-ink" x={x(count)} y={y(0) + 16} textAnchor="middle">
          {count}
        </text>
      ))}
      <text className="muted-ink" x={x.range()[1]} y={size.height - 5} textAnchor="end">
        {text.nodes}
      </text>
      <g className="traffic-curve" data-tone="plain">
        <path
          d={
            line<BusTraffic>(
              (point) => x(point.nodeCount),
              (point) => y(kilobytes(point)),
            )(others) ?? ''
          }
        />
        {others.map((point) => (
          <circle key={point.nodeCount} cx={x(point.nodeCount)} cy={y(kilobytes(point))} r={3} />
        ))}
      </g>
      {live && (
        <g
          className="traffic-curve"
          data-tone="vote"
          transform={`translate(${x(live.nodeCount)} ${y(kilobytes(live))})`}
        >
          <circle r={6} />
          <text
            x={isOnRight ? -12 : 14}
            y={isOnRight ? 4 : 6}
            textAnchor={isOnRight ? 'end' : 'start'}
          >{`${text.thisCluster}: ${kilobytes(live).toFixed(1)} kB`}</text>
        </g>
      )}
    </svg>
  );
}
