import { inNaturalOrder } from '../../../shared/natural-order.ts';
import type { RosterEntry } from '../../scenario/roster.ts';
import type { CauseKind } from '../drill/cause-kinds.ts';
import { listed } from '../drill/cause-text.ts';
import type { Finding } from '../drill/findings.ts';
import type { DrillOptions, Loss } from '../drill/report.ts';
import { say, type Words } from '../words.ts';
import type { Draft } from './draft.ts';

/** A remedy that has not been tried yet. */
export interface Candidate {
  title: Words;
  price: Words;
  apply(draft: Draft): void;
}

/** What a remedy is chosen from. */
export interface Case {
  /** To be read, and not changed. */
  deployment: Draft;
  loss: Loss;
  /** The finding to be mended. */
  finding: Finding;
  /** The nodes that the row's findings of this kind are about. */
  nodes: RosterEntry[];
  options: DrillOptions;
}

/** For each cause, the remedies that might fit, the smallest first. */
export type Remedies = Partial<Record<CauseKind, (given: Case) => Candidate[]>>;

export const NO_PRICE = say('None.', '没有。');

function namesOf(nodes: readonly RosterEntry[]): Words {
  return listed(nodes.map(({ name }) => name).sort(inNaturalOrder));
}

/** The candidate, unless there is no node for it to change. */
export function forNodes(nodes: readonly RosterEntry[], make: (names: Words) => Candidate): Candidate[] {
  return nodes.length > 0 ? [make(namesOf(nodes))] : [];
}
