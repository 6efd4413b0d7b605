import type { CauseKind } from '../../../src/lab/deployment/drill/cause-kinds.ts';
import type { DrillOptions } from '../../../src/lab/deployment/drill/report.ts';
import type { Files } from '../builders.ts';

/** The files, and what their owner says beside them. */
export interface Deployment extends Pick<DrillOptions, 'maxOutageMs' | 'maxLostWrites'> {
  files: Files;
  /** The services on each host. A Compose file without this is drilled with `--lose node`. */
  hosts?: Record<string, string[]>;
  /** By host. */
  zones?: Record<string, string>;
  /** How long the owner's resolver takes to say that a name is gone. */
  nameMissDelay?: string;
}

export interface Pair {
  fault: string;
  /** What the drill must give first, in this order. */
  causes: CauseKind[];
  sound: Deployment;
  broken: Deployment;
  /** Why real servers on loopback cannot show it. */
  beyondLoopback?: string;
}

type Plant = <T>(sound: T, broken: T) => T;

export function pair(
  fault: string,
  cause: CauseKind | CauseKind[],
  build: (plant: Plant) => Deployment,
  beyondLoopback?: string,
): Pair {
  return {
    fault,
    causes: [cause].flat(),
    sound: build((sound) => sound),
    broken: build((_, broken) => broken),
    beyondLoopback,
  };
}

// Why real servers on loopback cannot show a fault.
export const ALL_LOCAL = 'on loopback every peer is local';
export const NO_NAMES = 'it needs a resolver that knows containers';
export const NO_CONTAINER = 'it needs a container';
export const NO_IMAGE = "it needs Bitnami's image";
