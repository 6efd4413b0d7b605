import type { CSSProperties, ReactElement } from 'react';
import type { CacheState } from '../../lab/probes/cache.ts';
import { formatCount, formatDuration, formatRate, formatShare } from '../common/format.ts';
import { useNow } from '../state/hooks.ts';
import { isRunning } from '../state/members.ts';
import { useText } from '../text/text.ts';
import { perSecond } from './figures.ts';
import { CACHE_TEXT } from './text.ts';
import './flow.css';

/** A hot key this near its end is worth watching. */
const COUNTDOWN_MS = 5000;
/** Past this share of its time, a server or the database is drawn as hot. */
export const HOT_SHARE = 0.8;
const LOW_RATIO = 0.8;
const MOST_NODES = 12;
const FLOW_PX_PER_MS = 0.05;

type Part = (props: { state: CacheState }) => ReactElement;

/** Requests from left to right: what Redis does not answer goes on to the database's queue. */
export function Flow({ state, fullRate }: { state: CacheState; fullRate: number }): ReactElement {
  const { recent, database } = state;
  const queryRate = perSecond(recent.queries, recent);
  const readRate = perSecond(recent.hits + recent.misses, recent);
  return (
    <div className="cache-flow">
      <Servers state={state} />
      <Pipe share={readRate / fullRate} label={formatRate(readRate)} />
      <Redis state={state} />
      <Pipe
        share={queryRate / fullRate}
        label={formatRate(queryRate)}
        tone={queryRate > database.capacity ? 'fault' : undefined}
      />
      <Queue state={state} />
      <Database state={state} />
    </div>
  );
}

function Pipe({ share, label, tone }: { share: number; label: string; tone?: 'fault' }): ReactElement {
  const travelledPx = useNow(40) * FLOW_PX_PER_MS;
  return (
    <div className="cache-pipe" data-tone={tone}>
      <span>{label}</span>
      <i
        data-idle={share === 0}
        style={{ '--share': Math.min(1, share), '--travelled': `${travelledPx}px` } as CSSProperties}
      />
    </div>
  );
}

const Servers: Part = ({ state: { recent, servers } }) => {
  const text = useText(CACHE_TEXT);
  const { errors, refused, visits, localHits, attempts } = recent;
  const rate = formatRate(perSecond(attempts, recent));
  const [headline, detail = '\u00a0'] = [
    errors > 0 && text.failing(formatShare(errors / visits)),
    refused > 0 && text.refusing(formatShare(refused / visits)),
    rate,
    localHits > 0 && text.local(formatShare(Math.min(1, localHits / attempts))),
  ].filter(Boolean);
  return (
    <div className="cache-box" data-tone={errors > 0 ? 'fault' : refused > 0 ? 'suspicion' : undefined}>
      <h3>{text.appServers(servers.up, servers.all)}</h3>
      <strong>{headline}</strong>
      <span>{detail}</span>
    </div>
  );
};

/** Its headline is the hit ratio or, while that is sound and there are several nodes, the busiest of them. */
const Redis: Part = ({ state: { recent, redis, nodes, hotTtlMs } }) => {
  const text = useText(CACHE_TEXT);
  const isDown = redis !== 'up';
  const ratio = recent.hits / (recent.hits + recent.misses);
  const hits = Number.isNaN(ratio) ? '–' : text.hits(formatShare(ratio));
  const isExpiring = (hotTtlMs ?? 0) < COUNTDOWN_MS;
  if (nodes.length > 1 && !isDown && !isExpiring && !(ratio < LOW_RATIO))
    return <RedisNodes nodes={nodes} hits={hits} />;
  const left = hotTtlMs === Infinity ? text.noTtl : formatDuration(hotTtlMs ?? 0);
  return (
    <div
      className="cache-box"
      data-tone={isDown ? 'fault' : ratio < LOW_RATIO ? 'suspicion' : undefined}
      data-down={isDown}
    >
      <h3>Redis</h3>
      <strong>{isDown ? text.redis[redis] : hits}</strong>
      <span data-alarming={isExpiring}>
        {isDown ? '\u00a0' : hotTtlMs === undefined ? text.hotGone : text.hotTtl(left)}
      </span>
    </div>
  );
};

function RedisNodes({ nodes, hits }: { nodes: CacheState['nodes']; hits: string }): ReactElement {
  const text = useText(CACHE_TEXT);
  const busiest = nodes.toSorted((a, b) => (b.busyShare ?? 0) - (a.busyShare ?? 0)).slice(0, MOST_NODES);
  const [{ name, busyShare: share = 0 }] = busiest;
  return (
    <div className="cache-box" data-tone={share > HOT_SHARE ? 'fault' : undefined}>
      <h3>{`Redis, ${hits}`}</h3>
      <strong>{`${name} ${text.busy(formatShare(share))}`}</strong>
      <span className="cache-nodes">
        {nodes
          .filter((node) => busiest.includes(node))
          .map(({ name: each, busyShare = 0 }) => (
            <i
              key={each}
              data-hot={busyShare > HOT_SHARE}
              style={{ '--share': busyShare } as CSSProperties}
            />
          ))}
      </span>
    </div>
  );
}

/** It fills from the database's end. The oldest queries are at the front, so those are the abandoned ones. */
const Queue: Part = ({ state: { database } }) => {
  const text = useText(CACHE_TEXT);
  const { waiting, running, abandoned, queueLimit } = database;
  const abandonedWaiting = Math.max(0, abandoned - running);
  const shares = {
    '--waiting': waiting / (queueLimit || 1),
    '--abandoned': abandonedWaiting / (queueLimit || 1),
  };
  return (
    <div className="cache-queue" data-filled={waiting > 0} style={shares as CSSProperties}>
      <p>
        <span className="muted">{text.queueLimit(formatCount(queueLimit))}</span>
        <b>{text.queue(formatCount(waiting))}</b>
      </p>
      <div>
        <i />
      </div>
      <p className="cache-abandoned">
        {abandonedWaiting > 0 ? text.abandoned(formatCount(abandonedWaiting)) : '\u00a0'}
      </p>
    </div>
  );
};

const Database: Part = ({ state: { database } }) => {
  const text = useText(CACHE_TEXT);
  const { status, running, connections, waiting, capacity, restartsInMs } = database;
  const isDead = !isRunning(database);
  const condition = isDead ? 'dead' : status === 'paused' || waiting > 0 ? 'strained' : 'well';
  return (
    <div className="cache-database" data-condition={condition}>
      <svg viewBox="0 0 60 76" role="img" aria-label={text.connections(running, connections)}>
        <path className="shell" d="M2 12v52c0 13 56 13 56 0V12" />
        <path
          className="level"
          d={`M2 ${64 - (52 * running) / connections}V64c0 13 56 13 56 0V${64 - (52 * running) / connections}c0 13-56 13-56 0`}
        />
        <ellipse className="shell" cx={30} cy={12} rx={28} ry={10} />
        {isDead && <path className="cross" d="M20 36l20 20M40 36l-20 20" />}
      </svg>
      <div>
        <h3>{text.database}</h3>
        <strong>{isDead ? text.dead : status === 'paused' ? text.frozen : text.running(running)}</strong>
        <span>
          {restartsInMs !== undefined && text.backIn(formatDuration(Math.max(0, restartsInMs)))}
          {!isDead && capacity < Infinity && text.capacity(formatRate(capacity))}
        </span>
      </div>
    </div>
  );
};
