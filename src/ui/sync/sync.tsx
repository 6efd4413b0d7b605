import { type CSSProperties, type ReactElement, useRef } from 'react';
import type { SyncAnswer, SyncSide } from '../../lab/probes/sync.ts';
import { ENGINE_TITLES, type EngineName } from '../../shared/engines.ts';
import { Icon } from '../common/icon.tsx';
import { Legend } from '../picture/legend.tsx';
import { usePictureBox } from '../picture/use-picture-box.ts';
import { useText } from '../text/text.ts';
import { shardColour } from '../theme/palette.ts';
import { Crossing } from './crossing.tsx';
import { Results } from './results.tsx';
import { type Part, placeOf, shareAt, Tape } from './tape.tsx';
import { SYNC_TEXT } from './text.ts';
import { useSync } from './use-sync.ts';
import './sync.css';
import './tape.css';
import './crossing.css';
import './results.css';

/** In em: the label of the snapshot that a replica has loaded needs this much room. */
const LABEL_ROOM = { whole: 19, brief: 10 };

/** Redis trims a backlog by blocks, so a larger count of its writes would never stand still. */
const MOST_COUNTED = 12;

/** A master's stream of writes above its replica's, with the backlog that decides how the replica catches up. */
export default function SyncPicture(): ReactElement {
  const text = useText(SYNC_TEXT);
  const answer = useSync();
  if (!answer) return <p className="sync sync-empty muted">{answer === null && text.noReplica}</p>;
  return (
    <div
      className="sync"
      data-phase={answer.phase}
      style={{ '--hue': shardColour(answer.master.shard ?? 0) } as CSSProperties}
    >
      <Streams answer={answer} />
      <Legend
        entries={[
          { mark: 'area', colour: 'var(--hue)', label: text.legend.held },
          { mark: 'outline', colour: 'var(--line-strong)', label: text.legend.gone },
          { mark: 'dashedOutline', colour: 'var(--suspicion-mark)', label: text.legend.missed },
          {
            mark: 'area',
            colour: 'var(--fault)',
            label: answer.mismatch?.kind === 'diverged' ? text.legend.dropped : text.legend.lost,
          },
          { mark: 'area', colour: 'var(--recovery)', label: text.legend.resent },
        ]}
      />
      <Results answer={answer} />
    </div>
  );
}

function Streams({ answer }: { answer: SyncAnswer }): ReactElement {
  const text = useText(SYNC_TEXT);
  const between = useRef<HTMLDivElement>(null);
  const { width, em } = usePictureBox(between);
  const widthEm = em > 0 ? width / em : 0;
  const { master, replica, phase, isCut, shown, backlog, gap, current } = answer;
  const isBroken =
    isCut || phase === 'stalled' || phase === 'away' || phase === 'masterDown' || phase === 'replicaDown';
  const reached = gap && phase !== 'loading' ? shareAt(shown, gap.from) : 0.5;
  const loaded =
    current?.kind === 'full' && current.outcome === 'done'
      ? { from: shown.from, to: current.offset ?? 0 }
      : undefined;
  const loadedEm = loaded ? shareAt(shown, loaded.to) * widthEm : 0;
  return (
    <div className="sync-streams">
      <Card side={master} area="master" engine={answer.mismatch?.masterEngine} />
      <div className="sync-link" data-broken={isBroken || undefined}>
        {isBroken && (
          <p>
            <Icon name="kill" /> {text.linkBroken}
          </p>
        )}
      </div>
      <Card side={replica} area="replica" engine={answer.mismatch?.replicaEngine} />
      <p className="sync-above">
        <span className="muted">{text.stream}</span>
        {backlog && (
          <b>
            {backlog.writes && backlog.writes.count <= MOST_COUNTED
              ? text.backlog(backlog.writes.count)
              : text.backlogRoom(backlog.limitBytes)}
          </b>
        )}
      </p>
      <div className="sync-tape" data-of="master">
        {backlog && (
          <i
            className="sync-backlog"
            style={placeOf(shown, {
              from: windowStart(answer, backlog),
              to: backlog.to,
            })}
          />
        )}
        <Tape answer={answer} parts={masterParts(answer)} widthEm={widthEm} />
      </div>
      <div className="sync-between" ref={between}>
        <Crossing answer={answer} widthEm={widthEm} />
      </div>
      <div className="sync-tape" data-of="replica">
        <Tape answer={answer} parts={replicaParts(answer)} dropped={answer.dropped} widthEm={widthEm} />
        {loaded && loadedEm > 0 && (
          <span className="sync-loaded" style={placeOf(shown, loaded)}>
            {loadedEm >= LABEL_ROOM.whole
              ? text.fromSnapshot
              : loadedEm >= LABEL_ROOM.brief && text.fromSnapshotBriefly}
          </span>
        )}
        {gap && phase !== 'loading' && <i className="sync-reached" style={{ left: `${reached * 100}%` }} />}
      </div>
      <div className="sync-below">
        <p
          data-tone={phase === 'loading' || answer.mismatch?.kind === 'diverged' ? 'fault' : undefined}
          style={{ left: `${reached * 100}%`, translate: `${-reached * 100}%` }}
        >
          {answer.mismatch?.kind === 'diverged'
            ? text.lacking(replica.name, answer.mismatch.missingCount)
            : phase === 'loading'
              ? text.discarding(replica.name)
              : gap
                ? text.position(replica.name, gap)
                : text.unrelated(replica.name, master.name)}
        </p>
      </div>
    </div>
  );
}

function Card({
  side: { name, role, status, keyCount },
  area,
  engine,
}: {
  side: SyncSide;
  area: string;
  /** Named only while it matters. */
  engine: EngineName | undefined;
}): ReactElement {
  const text = useText(SYNC_TEXT);
  return (
    <div className="sync-card" data-of={area} data-down={status !== 'up' || undefined}>
      <p>
        <b>{name}</b> {text.roles[role]}
      </p>
      <p>{status === 'up' ? text.keys(keyCount ?? 0) : status === 'paused' ? text.frozen : text.down}</p>
      {engine && <p>{ENGINE_TITLES[engine]}</p>}
    </div>
  );
}

/** A backlog that has yet to fill is drawn at the size that it will have. A full one may begin in the middle of a write. */
function windowStart(
  { writes }: SyncAnswer,
  { from, to, limitBytes }: NonNullable<SyncAnswer['backlog']>,
): number {
  return to - from < limitBytes
    ? to - limitBytes
    : (writes?.find((write) => write.from >= from)?.from ?? from);
}

/** During a sync, the lost writes are those that had left the backlog when the replica asked, though more have left since. */
function masterParts({ backlog, shown, gap: gapNow, current, phase }: SyncAnswer): Part[] {
  const gap = current?.outcome === 'working' ? current.gap : gapNow;
  const needed: Part[] =
    gap && !gap.isInBacklog && phase !== 'streaming'
      ? [
          [gap.from, 'lost'],
          [gap.keptFrom, 'gone'],
        ]
      : [];
  return [[-Infinity, 'gone'], ...needed, [backlog?.from ?? shown.to, 'held']];
}

function replicaParts({ phase, gap, current }: SyncAnswer): Part[] {
  if (!gap) return [];
  const had: Part = [-Infinity, phase === 'loading' ? 'discarded' : 'held'];
  if (phase !== 'streaming') return [had, [gap.from, 'missed']];
  const coming: Part = [gap.from, 'coming'];
  if (current?.offset === undefined) return [had, coming];
  if (current.kind === 'full') return [[current.offset, 'held'], coming];
  return [had, [current.gap?.from ?? 0, 'resent'], [current.offset, 'held'], coming];
}
