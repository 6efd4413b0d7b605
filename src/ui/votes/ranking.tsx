import type { ReactElement } from 'react';
import type { SentinelElection } from '../../lab/probes/election/election.ts';
import { UNFIT_TEXT } from '../../shared/diagnosis-text.ts';
import { formatCount } from '../common/format.ts';
import { Named } from '../common/named.tsx';
import { TableHead } from '../common/table-head.tsx';
import { useText } from '../text/text.ts';
import { VOTES_TEXT } from './text.ts';

const MOST_ROWS = 6;

/** Sentinel's filter and sort, with the column that decided lit. */
export function Ranking({
  election: { replicas, decidedBy, isRanked },
}: {
  election: SentinelElection;
}): ReactElement {
  const text = useText(VOTES_TEXT);
  const unfit = useText(UNFIT_TEXT);
  const [best] = replicas;
  // Replicas are polled every ten seconds until a failover begins, so stale figures are usual before the choice.
  const isAwaited = (filter: unknown): boolean => filter === 'info-stale' && !isRanked;
  const isAsking = replicas.some(({ droppedBy }) => isAwaited(droppedBy));
  return (
    <>
      <table className="vote-table">
        <TableHead columns={text.rankingColumns} />
        <tbody>
          {replicas.slice(0, MOST_ROWS).map((replica, index) => {
            const decides = (rule: typeof decidedBy): boolean =>
              index === 0 && !isAsking && decidedBy === rule;
            return (
              <tr key={replica.name} data-best={index === 0 && !replica.droppedBy}>
                <td>
                  <Named>{replica.name}</Named>
                </td>
                {replica.droppedBy && !isAwaited(replica.droppedBy) ? (
                  <td colSpan={3} className="vote-unfit">
                    {unfit[replica.droppedBy]}
                  </td>
                ) : (
                  <>
                    <td data-decides={decides('priority')}>{replica.priority}</td>
                    <td data-decides={decides('offset')}>{formatCount(replica.offset)}</td>
                    <td data-decides={decides('run-id')}>{replica.runId.slice(0, 4)}…</td>
                  </>
                )}
              </tr>
            );
          })}
        </tbody>
      </table>
      <p className="vote-verdict">
        <b>
          {isAsking
            ? text.asking
            : decidedBy
              ? (best.isChosen ? text.wins : text.wouldWin)(best.name)
              : text.noneFit}
        </b>
      </p>
      {decidedBy && !isAsking && <p className="vote-rule muted">{text.rules[decidedBy]}</p>}
    </>
  );
}
