import type { Bytes } from '../../sim/bytes.ts';
import type { Master } from './master.ts';

/** Dead sentinels count, for as long as they are known. */
export function majorityOf(master: Master): number {
  return Math.floor((master.peers.length + 1) / 2) + 1;
}

export function votesNeeded(master: Master): number {
  return Math.max(master.quorum, majorityOf(master));
}

/** This sentinel, and the peers that it does not think down. */
export function countReachable(master: Master): number {
  return 1 + master.peers.filter((peer) => !peer.isDown).length;
}

/** Rule 5: one vote in an epoch, to whoever asks first, and on disk before anyone hears of it. */
export function considerCandidate(master: Master, candidateId: Bytes, epoch: number): void {
  const { sentinel, vote } = master;
  sentinel.adoptEpoch(epoch);
  if (epoch <= vote.epoch || epoch < sentinel.currentEpoch) return;
  vote.leaderId = candidateId;
  vote.epoch = epoch;
  sentinel.save();
  sentinel.announce({ type: 'leaderVotedFor', master: master.ref, candidateId, epoch });
  if (candidateId !== sentinel.id) master.failover.startBan();
}

/** A candidate that has yet to vote joins whoever leads among its peers, or else votes for itself. */
export function castOwnVote(master: Master): void {
  const [leading] = master.peers
    .flatMap(({ vote }) => vote.leaderId ?? [])
    .filter((id) => countPeerVotes(master, id) > 0)
    .sort((a, b) => countPeerVotes(master, b) - countPeerVotes(master, a));
  considerCandidate(master, leading ?? master.sentinel.id, master.failover.epoch);
}

export function countOwnVotes(master: Master): number {
  const { failover, sentinel, vote } = master;
  const hasOwn = vote.leaderId === sentinel.id && vote.epoch === failover.epoch;
  return countPeerVotes(master, sentinel.id) + Number(hasOwn);
}

function countPeerVotes({ peers, sentinel }: Master, id: Bytes): number {
  return peers.filter(({ vote }) => vote.leaderId === id && vote.epoch === sentinel.currentEpoch).length;
}
