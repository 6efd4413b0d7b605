import { countOwnVotes } from './election.ts';
import type { FailoverAction } from './failover-chart.ts';
import type { Replica } from './instances.ts';
import { NEVER } from './link.ts';
import type { Master } from './master.ts';
import { repointTheRest, sendReplicaOf } from './repointing.ts';
import type { AbortReason } from './view.ts';

/** What each action named in the chart does. */
export const FAILOVER_ACTIONS: Readonly<Record<FailoverAction, (master: Master) => void>> = {
  waiveVotes({ failover }) {
    failover.isForced = true;
  },

  stand(master) {
    const { failover, sentinel } = master;
    failover.epoch = ++sentinel.currentEpoch;
    failover.startBan();
    sentinel.announce({ type: 'epochRaised', epoch: failover.epoch });
    master.announce('+try-failover');
  },

  takeOffice(master) {
    master.announce('+elected-leader');
    master.sentinel.crashIfAsked('crash-after-election');
    master.announce('+failover-state-select-slave');
  },

  announceChoice(master) {
    chosenFor(master).announce('+selected-slave');
    chosenFor(master).announce('+failover-state-send-slaveof-noone', 'notice');
  },

  sendPromotion(master) {
    sendReplicaOf(chosenFor(master), undefined);
    chosenFor(master).announce('+failover-state-wait-promotion', 'notice');
  },

  publishNewAddress(master) {
    const { failover, sentinel } = master;
    master.configEpoch = failover.epoch;
    sentinel.save();
    chosenFor(master).announce('+promoted-slave');
    sentinel.crashIfAsked('crash-after-promotion');
    master.announce('+failover-state-reconf-slaves');
    // Rule 9: every hello falls due on the next tick.
    for (const instance of master.instances) instance.helloAcceptedMs = NEVER;
  },

  end: (master) => master.announce('+failover-end'),

  endLate(master) {
    master.announce('+failover-end-for-timeout');
    master.announce('+failover-end');
    repointTheRest(master);
  },

  abortUnelected: (master) => abort(master, 'not-elected'),
  abortWithoutReplica: (master) => abort(master, 'no-good-slave'),
  abortUnpromoted: (master) => abort(master, 'slave-timeout'),

  standDown({ failover }) {
    failover.isForced = false;
    failover.chosen = failover.ranking = undefined;
  },
};

function chosenFor(master: Master): Replica {
  return master.failover.chosen as Replica;
}

function abort(master: Master, reason: AbortReason): void {
  const { failover, sentinel } = master;
  failover.lastAbort = { reason, atMs: sentinel.nowMs, epoch: failover.epoch, votes: countOwnVotes(master) };
  master.announce(`-failover-abort-${reason}`);
}
