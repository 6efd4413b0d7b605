import { exitOf } from '../../account/diagnosis/defects.ts';
import { refusalsAmongNodes } from '../../account/diagnosis/obstacles.ts';
import type { Scenario } from '../../scenario/schema.ts';
import { joined, type Words } from '../words.ts';
import { CAUSE_TEXT } from './cause-text.ts';
import { clientFindings, coverageFindings } from './client-findings.ts';
import { type Finding, findingsIn } from './findings.ts';
import { dataFindings, delayFindings, type Fate, placementFindings } from './loss-findings.ts';
import type { Observer } from './observer.ts';
import type { Afterwards, Loss } from './report.ts';

/** What came of one loss in one run. */
export interface Playing {
  /** Writes succeed at the end. */
  recovers: boolean;
  /** Up to giving up, if it never recovered. */
  outageMs: number;
  lostWrites: number;
  /** More was lost than the writes that Redis never promised to keep. */
  losesOldWrites: boolean;
  /** Why it does not work, does not recover, or has a node that cannot rejoin. */
  obstacles: Finding[];
  /** Why it lost any writes that it lost, and why its outage was as long as it was. */
  whyLost: Finding[];
  whySlow: Finding[];
  /** How it recovered. */
  story: Words;
  /** No replica took over, so there was no successor to restart. */
  isMoot: boolean;
  /** Its clients are content, but they do not write to every shard, so they could have missed an outage. */
  needsWriter: boolean;
  /** The clients whose calls the lab cannot see. */
  unobserved: string[];
  afterwards?: Afterwards;
  /** Replays it. */
  scenario: Scenario;
}

/** The figures of the run so far, with nothing explained. */
export function measured(observer: Observer, recovers: boolean): Playing {
  const { run, application, beforeFault, nowMs } = observer;
  const lostWrites = Math.max(0, observer.lostWrites - beforeFault.lostWrites);
  return {
    recovers,
    outageMs: application.outageMsSince(beforeFault.atMs),
    lostWrites,
    losesOldWrites: lostWrites > application.lastMomentWrites + application.cutOffWrites,
    obstacles: [],
    whyLost: [],
    whySlow: [],
    story: CAUSE_TEXT.unaffected,
    isMoot: false,
    needsWriter: recovers && !application.isEveryShardWritten,
    unobserved: run.world.unobserved.at(nowMs),
    scenario: { ...run.recording(), until: nowMs },
  };
}

/** For a deployment that has started, and has lost nothing. */
export function inspected(observer: Observer): Playing {
  const { run, account, application, masters } = observer;
  const defects = findingsIn(account.defects(), run.world);
  return {
    ...measured(observer, application.troubled.length === 0),
    obstacles: [
      ...defects,
      ...clientFindings(observer, defects.length > 0),
      ...(defects.every(({ kind }) => kind === 'unassignedSlots') ? coverageFindings(masters) : []),
    ],
  };
}

/** `struck` are the nodes that the latest fault struck. */
export function explained(
  observer: Observer,
  loss: Loss,
  struck: readonly string[],
  recovers: boolean,
): Playing {
  const { run, account, application, beforeFault, obstacles } = observer;
  const { world } = run;
  const playing = measured(observer, recovers);
  const fates = beforeFault.masters
    .filter(({ name }) => struck.includes(name))
    .map((master) => ({ master, successor: observer.successorOf(master) }));
  const whyLost = playing.lostWrites > 0 ? dataFindings(fates, playing, application.cutOffWrites > 0) : [];
  const exited = [...new Set([...struck, ...loss.nodes])]
    .map((name) => world.nodeNamed(name))
    .filter(({ down }) => down?.fate === 'exited');
  const exits = findingsIn(
    exited.flatMap((node) => exitOf(node, account)),
    world,
  );
  const refusals = findingsIn(refusalsAmongNodes(account), world);
  if (!recovers) {
    const diagnosed = [...exits, ...placementFindings(loss, fates, obstacles, world)];
    // Sentinels that the master always refused never learnt of its replicas, and the diagnosis has nothing to say of that.
    const ofServers = observer.hasEveryMaster ? [] : diagnosed.length > 0 ? diagnosed : refusals;
    const ofClients = clientFindings(observer, ofServers.length > 0);
    return {
      ...playing,
      whyLost,
      obstacles: [...ofServers, ...ofClients, ...coverageFindings(observer.masters)],
    };
  }
  return {
    ...playing,
    obstacles: [...exits, ...refusals],
    whyLost,
    whySlow: delayFindings(fates, obstacles, playing.outageMs, world),
    story: storyOf(fates, [...obstacles, ...whyLost]),
  };
}

function storyOf(fates: readonly Fate[], findings: readonly Finding[]): Words {
  const asides = findings.filter(({ kind }) => kind === 'demotedAtRestart' || kind === 'splitBrain');
  const sentences = fates.map(({ master, successor }) =>
    successor ? CAUSE_TEXT.replaced(successor.name, master.name) : CAUSE_TEXT.restarted(master.name),
  );
  return fates.length > 0 ? joined(...asides.map(({ text }) => text), ...sentences) : CAUSE_TEXT.unaffected;
}
