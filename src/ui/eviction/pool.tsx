import { max, range } from 'd3';
import type { CSSProperties, ReactElement } from 'react';
import type { EvictionPlot } from '../../lab/eviction/scene.ts';
import type { Contents } from '../../lab/eviction/watch.ts';
import { EVICTION_POOL_SIZE } from '../../shared/server-constants.ts';
import { useText } from '../text/text.ts';
import { HEADING_EM, lettersIn, placed, type Rect, shortened, type StageLayout } from './layout.ts';
import { isVictimShown } from './named-keys.ts';
import { hasPool } from './policy.ts';
import { EVICTION_TEXT, formatAmount } from './text.ts';

const LOWEST_ROW_EM = 1.4;
const TAGGED_EM = 13;

interface PoolProps {
  layout: StageLayout;
  em: number;
  contents: Contents;
  eviction: EvictionPlot | undefined;
  /** Where a sampled key is drawn, for its entry to fly from. */
  originOf: (key: string) => Rect | undefined;
}

/** The candidates that Redis remembers, best victim first. */
export function Pool({ layout, em, contents, eviction, originOf }: PoolProps): ReactElement {
  const text = useText(EVICTION_TEXT);
  const { pool: frame, poolColumns } = layout;
  const { policy, measure } = contents.census;
  const heading = placed({ ...frame, y: frame.y - HEADING_EM * em, height: HEADING_EM * em });
  if (!hasPool(policy))
    return (
      <p className="eviction-no-pool" style={placed(frame)}>
        {policy === 'noeviction' ? text.noPool.noeviction : text.noPool.random}
      </p>
    );

  const rows = Math.max(
    1,
    Math.min(EVICTION_POOL_SIZE / poolColumns, Math.floor(frame.height / (LOWEST_ROW_EM * em))),
  );
  const [across, down] = [(frame.width + 0.4 * em) / poolColumns, frame.height / rows];
  const rectOf = (rank: number): Rect => ({
    x: frame.x + Math.floor(rank / rows) * across,
    y: frame.y + (rank % rows) * down,
    width: across - 0.4 * em,
    height: down - 2,
  });
  const isMerged = eviction && eviction.beat !== 'sample';
  const isRevealed = eviction && isVictimShown(eviction);
  const entries = isMerged ? eviction.pool : contents.pool;
  const placeCount = rows * poolColumns;
  const listed = entries.length > placeCount ? entries.slice(0, placeCount - 1) : entries;
  const inFlight = eviction && !isMerged ? eviction.pool.filter(({ isNew }) => isNew) : [];
  const hasTags =
    across > TAGGED_EM * em && listed.every(({ key }) => key.length <= lettersIn(across - 8.6 * em, em));
  const greatest = max(entries, (entry) => (entry.measure === measure ? entry.amount : 0)) || 1;
  const ranked = [...listed, ...inFlight].map((entry, rank) => ({ entry, rank }));
  return (
    <>
      <p className="eviction-heading" style={heading}>
        <b>{text.pool}</b>
        <span>{text.scores[measure]}</span>
      </p>
      {range(listed.length, placeCount).map((rank) => (
        <div key={rank} className="eviction-vacancy" style={placed(rectOf(rank))}>
          {rank === listed.length && entries.length > listed.length && text.andMore(entries.length - rank)}
          {rank === 0 && entries.length === 0 && !eviction && text.emptyPool}
        </div>
      ))}
      {/* The order in the page never changes, as an element that is moved there does not glide. */}
      <ol className="eviction-pool" aria-label={text.pool} data-gliding={eviction !== undefined}>
        {ranked
          .sort((a, b) => a.entry.id - b.entry.id)
          .map(({ entry, rank }) => {
            const isHidden = rank >= listed.length;
            const origin = isHidden ? originOf(entry.key) : undefined;
            const rect = { ...rectOf(0), ...(origin ? { x: origin.x, y: origin.y } : rectOf(rank)) };
            const role = entry.isVictim && isRevealed ? 'victim' : entry.isNew ? 'picked' : 'earlier';
            const tag = entry.isGone
              ? text.gone
              : role === 'victim' && entry.isNew
                ? text.tags.victim
                : entry.isNew
                  ? ''
                  : text.earlier;
            const share = entry.measure === measure ? Math.max(0, entry.amount / greatest) : 0;
            return (
              <li
                key={entry.id}
                aria-posinset={rank + 1}
                aria-setsize={entries.length}
                data-role={role}
                data-hidden={isHidden}
                data-gone={entry.isGone}
                data-old-policy={entry.measure !== measure}
                style={{ ...placed(rect), '--share': share } as CSSProperties}
              >
                <b>{shortened(entry.key, lettersIn(rect.width - (hasTags ? 8.2 : 4.6) * em, em))}</b>
                {hasTags && eviction && tag && <em>{tag}</em>}
                <span>{formatAmount(entry.measure, entry.amount)}</span>
              </li>
            );
          })}
      </ol>
    </>
  );
}
