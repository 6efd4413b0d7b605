import { judgeAgreedDown, judgeDown, pollPeers } from './down-detection.ts';
import type { Instance } from './instances.ts';
import type { Master } from './master.ts';
import { dropStaleConnections, keepInTouch } from './monitoring.ts';
import type { Sentinel } from './sentinel.ts';

const SLOWEST_HZ = 10;

/** Everything that a sentinel does unasked. */
export function tick(sentinel: Sentinel): void {
  sentinel.tilt.onTick();
  for (const master of sentinel.masters.values()) {
    watch(master);
    if (!sentinel.tilt.isOn) decide(master);
    for (const replica of master.replicas) watch(replica);
    for (const peer of master.peers) watch(peer);
    master.failover.switchIfDone();
  }
  // Rule 1: nothing but this irregular beat keeps two sentinels from standing at the same moment.
  sentinel.server.cron.hzOverride = SLOWEST_HZ + sentinel.random.below(SLOWEST_HZ);
}

function watch(instance: Instance): void {
  keepInTouch(instance);
  if (instance.sentinel.tilt.isOn) return;
  dropStaleConnections(instance);
  judgeDown(instance);
}

function decide(master: Master): void {
  judgeAgreedDown(master);
  if (master.failover.startIfDue()) pollPeers(master, true);
  master.failover.step();
  pollPeers(master, false);
}
