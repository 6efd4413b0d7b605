import { mismatchAmong } from '../../shared/mismatches.ts';
import type { MemberState } from '../../lab/history/member-state.ts';
import { byName } from './members.ts';

/**
 * How much of its master's stream it has yet to apply. Undefined unless it is linked to a running master with the same history,
 * and has dropped none of it.
 */
export function lagOf(
  { follows = '', replication, troubles }: MemberState,
  members: readonly MemberState[],
): number | undefined {
  if (mismatchAmong(troubles)) return undefined;
  const upstream = replication?.master?.isLinkUp ? byName(members).get(follows)?.replication : undefined;
  return upstream && upstream.id === replication?.id
    ? Math.max(0, upstream.offset - replication.offset)
    : undefined;
}
