import { nsToMs } from '../../sim/time.ts';
import type { Checkers } from '../checkers/checkers.ts';
import { QUIET_NS } from '../checkers/outages.ts';
import type { Events } from './events.ts';

/** Makes news of what only the checkers can see. */
export function reportFindings(checkers: Checkers, events: Events): void {
  let toldRivals = new Set<string>();
  let toldOutageMs: number | undefined;
  checkers.sampled.on((atMs) => {
    const rivals = checkers.mastery.last?.rivals ?? [];
    for (const [first, second] of rivals)
      if (!toldRivals.has(first)) events.add(first, { kind: 'twoMasters', subject: second });
    if (rivals.length + toldRivals.size > 0) toldRivals = new Set(rivals.map(([first]) => first));

    const outage = checkers.outages.latestAt(atMs);
    if (!outage?.isOver || !outage.phases || outage.fromMs === toldOutageMs) return;
    if (atMs - outage.toMs < nsToMs(QUIET_NS)) return;
    toldOutageMs = outage.fromMs;
    events.add('', { kind: 'outageOver', outage });
  });
}
