// What a drill finds. It is all plain data, and the command line and the page only show it.
import type { Scenario } from '../../scenario/schema.ts';
import type { Place } from '../import/report.ts';
import type { Words } from '../words.ts';
import type { CauseKind } from './cause-kinds.ts';

export const LOSS_KINDS = ['node', 'host', 'zone', 'network'] as const;
export type LossKind = (typeof LOSS_KINDS)[number];

export interface DrillOptions {
  /** By default, 1 to 10. */
  seeds?: readonly [first: number, last: number];
  /** By default, every kind. */
  lose?: readonly LossKind[];
  /** By default, any outage that ends is allowed. */
  maxOutageMs?: number;
  /** By default, only the writes that Redis never promised to keep may be lost. */
  maxLostWrites?: number;
  /** False ends the drill at its verdict. */
  seeksFix?: boolean;
}

/** One thing that can go wrong. `nothing` stands for the deployment as it starts. */
export interface Loss {
  kind: LossKind | 'nothing';
  /** The node, the host or the zone. */
  name: string;
  /**
   * For a node: it is lost for good, or it crashes and its supervisor restarts it, or it is lost for good and
   * the replica that took over is then restarted.
   */
  how?: 'lasting' | 'crash' | 'successorRestarts';
  /** The nodes that it takes away. */
  nodes: string[];
}

/**
 * Gravest first. `broken` is for a deployment that does not work before anything is lost. With `cannotRejoin`,
 * writes succeed again, but some node is left unable to follow the new master.
 */
export const ROW_VERDICTS = [
  'broken',
  'staysDown',
  'losesData',
  'cannotRejoin',
  'tooSlow',
  'dependsOnResolver',
  'recovers',
] as const;
export type RowVerdict = (typeof ROW_VERDICTS)[number];

export interface Cause {
  kind: CauseKind;
  /** Those that it is about. */
  nodes: string[];
  text: Words;
}

export interface Spread {
  median: number;
  worst: number;
}

/** Whether it would survive losing a master next. */
export interface Afterwards {
  canFailOver: boolean;
  cause?: Words;
}

/** One loss over all the seeds so far. Verdict, causes and scenario are those of the worst run. */
export interface Row {
  loss: Loss;
  /** The loss in a few words, which no other row has. */
  title: Words;
  verdict: RowVerdict;
  runs: number;
  recovered: number;
  outageMs: Spread;
  lostWrites: Spread;
  /** Tried once, on the first seed. */
  afterwards: Afterwards | undefined;
  /** Why it did not pass, the root cause first. Empty if it did. */
  causes: Cause[];
  /** The causes as one paragraph or, if there are none, how it recovered. */
  cause: Words;
  /** Replays the worst run. */
  scenario: Scenario;
}

export function spellPlace({ file, line }: Place): string {
  return line ? `${file}:${line}` : file;
}

/** Something that could change the verdict, and that the drill cannot know. */
export interface Unknown {
  kind: 'notUnderstood' | 'dependsOnResolver' | 'unobservedClient';
  place?: Place;
  text: Words;
}

/** One line for the user to change. Without `from` it is added, and without `to` it is taken out. */
export interface Edit {
  /** Absent for a field of the scenario, and where the import saw no file to put the line in. */
  place?: Place;
  /** Where the line is, for a person: "compose.yaml:12, the command of replica" or "topology.config". */
  where: Words;
  from?: string;
  to?: string;
}

export interface Remedy {
  mends: CauseKind;
  /** What to do, in one sentence. */
  title: Words;
  edits: Edit[];
  price: Words;
}

/** The worst figures among all the losses of one drill. */
export interface Totals {
  lossCount: number;
  /** The losses that did not pass. */
  failedCount: number;
  /** Undefined if some outage never ended. */
  outageMs: number | undefined;
  lostWrites: number;
}

export interface Fix {
  /** `works`: with these remedies the whole drill passes. `helps`: some causes remain. `none`: no remedy helped. */
  result: 'works' | 'helps' | 'none';
  /** The result, in a sentence or two. */
  summary: Words;
  remedies: Remedy[];
  before: Totals;
  after: Totals;
  /** What still fails with the remedies. */
  remaining: Cause[];
  /** The deployment with the remedies applied. */
  scenario: Scenario;
  /** The worst run of the gravest row, and the same loss and seed with the remedies. */
  replays: { before: Scenario; after: Scenario };
}

export interface DrillReport {
  /** Until it is `done`, the rest may still change. */
  stage: 'losses' | 'fixing' | 'done';
  /** How much of the present stage is over, from 0 to 1. */
  share: number;
  verdict: 'pass' | 'fail' | 'unknown';
  /** The verdict, in a sentence or two. */
  summary: Words;
  unknowns: Unknown[];
  /** What the drill assumed or added, each said once. */
  remarks: Words[];
  /** Those of all the rows that failed, each once, the gravest first. */
  causes: Cause[];
  rows: Row[];
  /** For a drill in which some row did not pass. */
  fix?: Fix;
}
