import { fromText } from '../../sim/bytes.ts';
import type { Process } from '../../sim/process.ts';
import { msToNs, SECOND } from '../../sim/time.ts';
import { LOAD_DEFAULTS } from '../scenario/load-schema.ts';
import { loadNameOf } from '../scenario/roster.ts';
import { connectClient } from './client-setup.ts';
import type { LoadMember } from './load-member.ts';
import type { World } from './world.ts';

/** A load with a `counter` also sets that key to 1, 2, 3 and so on, once a second, so that single writes can be followed. */
export function attachCounters(world: World): void {
  for (const [index, { counter, ...options }] of (world.scenario.load ?? []).entries()) {
    const load = world.loads.get(loadNameOf(options, index));
    if (counter !== undefined) load?.started.on((running) => count(world, load, running, fromText(counter)));
  }
}

function count(world: World, load: LoadMember, running: Process, key: string): void {
  const { node, timeout, retries, refresh } = { ...LOAD_DEFAULTS, ...load.options };
  const settings = { size: 1, timeoutNs: msToNs(timeout), retries, readFrom: 'master', refresh } as const;
  const client = connectClient(world, running, node, settings);
  let [acknowledged, isWaiting] = [0, false];
  const timer = running.timer(() => {
    timer.start(SECOND);
    if (isWaiting || load.rate === 0) return;
    isWaiting = true;
    // A number that failed is sent again, so a gap in the numbers always means a loss.
    client.send(['SET', key, String(acknowledged + 1)], key, true, (request) => {
      isWaiting = false;
      if (request.outcome === 'ok') acknowledged++;
      world.requestDone.emit(load, request);
    });
  });
  timer.start(Math.max(0, -running.nowNs()));
}
