import { toText } from '../../sim/bytes.ts';
import type { ReplyError } from '../../redis/protocol/reply.ts';
import type { World } from '../world/world.ts';

/** How one client's requests have ended. */
export class Tally {
  ok = 0;
  failed = 0;
  unknown = 0;
  /** Summed over those that succeeded. */
  waitedNs = 0;
  /** By Redis's error code or, where no answer came, by the client's own words. */
  readonly errors = new Map<string, number>();
}

export function tallyRequests(world: World): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  world.requestDone.on(({ name }, { outcome = 'failed', startedNs, reply }) => {
    let tally = tallies.get(name);
    if (!tally) tallies.set(name, (tally = new Tally()));
    tally[outcome]++;
    if (outcome === 'ok') {
      tally.waitedNs += world.simulation.scheduler.nowNs - startedNs;
      return;
    }
    const { code, message } = reply as ReplyError;
    const error = toText(/^[A-Z]+$/.test(code) ? code : message);
    tally.errors.set(error, (tally.errors.get(error) ?? 0) + 1);
  });
  return tallies;
}
