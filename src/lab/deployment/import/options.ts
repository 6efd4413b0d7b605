import type { Restarter } from '../../../shared/collecting.ts';

/** Hosts, by the lab's name for a node or by its label. */
export type Placement = Readonly<Record<string, string>>;

/** What the user says, besides giving files. */
export interface ImportOptions {
  placement?: Placement;
  /** By host. */
  zones?: Readonly<Record<string, string>>;
  /** A dump's keys become part of the scenario, and so of every link to it. */
  includeData?: boolean;
  /** What starts a process of a running deployment again after it dies. */
  restart?: Restarter;
  /** As for `docker compose --profile`. */
  profiles?: readonly string[];
  /** As for `docker compose -f`: which of the given files to merge, in order. */
  composeFiles?: readonly string[];
}
