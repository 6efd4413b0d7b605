import type { InstanceChannel } from '../events/events.ts';
import type { Address } from './addresses.ts';
import type { Replica } from './instances.ts';
import type { Master } from './master.ts';

/**
 * Rule 8: one transaction changes its master, or promotes it, makes that durable, and sends its
 * clients away to ask a sentinel again. The replies are ignored: only INFO will show what happened.
 */
export function sendReplicaOf(replica: Replica, address: Address | undefined): void {
  const requests = [
    ['MULTI'],
    ['SLAVEOF', ...(address ? replica.sentinel.addresses.wordsOf(address) : ['NO', 'ONE'])],
    ['CONFIG', 'REWRITE'],
    ['CLIENT', 'KILL', 'TYPE', 'normal'],
    ['CLIENT', 'KILL', 'TYPE', 'pubsub'],
    ['EXEC'],
  ];
  for (const request of requests) replica.send(request);
}

/** Those that do not follow the promoted replica yet. */
export function leftToRepoint(master: Master): Replica[] {
  return master.replicas.filter((replica) => replica !== master.failover.chosen && !replica.isRepointed);
}

/** Keeps `parallel-syncs` replicas on the move. A stuck one is noticed only while a place is free. */
export function repointMore(master: Master): void {
  const { sentinel } = master;
  let freeCount =
    master.options['parallel-syncs'] - master.replicas.filter(({ repointing }) => repointing).length;
  for (const replica of leftToRepoint(master)) {
    if (freeCount <= 0) return;
    const waitedMs = sentinel.nowMs - replica.repointingSentMs;
    if (replica.repointing === 'sent' && waitedMs > sentinel.periods['slave-reconf-timeout']) {
      replica.announce('-slave-reconf-sent-timeout', 'notice');
      replica.repointing = undefined;
      replica.isRepointed = true;
    }
    if (replica.repointing || !replica.link.isUp) continue;
    repoint(replica, '+slave-reconf-sent');
    freeCount--;
  }
}

/** Time has run out, so all are told at once and nobody waits to see. */
export function repointTheRest(master: Master): void {
  for (const replica of leftToRepoint(master)) {
    if (replica.repointing !== 'sent' && replica.link.isUp) repoint(replica, '+slave-reconf-sent-be');
  }
}

function repoint(replica: Replica, channel: InstanceChannel): void {
  sendReplicaOf(replica, replica.master.servingAddress);
  replica.repointing = 'sent';
  replica.repointingSentMs = replica.sentinel.nowMs;
  replica.announce(channel, 'notice');
}

/** Reads its progress from a fresh report. */
export function trackRepointing(replica: Replica): void {
  if (replica.repointing === 'sent' && replica.isFollowing(replica.master.servingAddress)) {
    replica.repointing = 'syncing';
    replica.announce('+slave-reconf-inprog', 'notice');
  }
  if (replica.repointing === 'syncing' && replica.isLinkUp) {
    replica.repointing = undefined;
    replica.isRepointed = true;
    replica.announce('+slave-reconf-done', 'notice');
  }
}
