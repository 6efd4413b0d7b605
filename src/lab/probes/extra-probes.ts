import { cacheCommandsProbe, cacheProbe, cacheSeriesProbe } from './cache.ts';
import { chartProbe } from './charts.ts';
import { bounceProbe } from './console/bounce.ts';
import { commandsProbe } from './console/commands.ts';
import { electionProbe } from './election/probe.ts';
import { filesProbe } from './files.ts';
import { keysProbe } from './keys.ts';
import { messageProbe, sequenceProbe } from './messages.ts';
import { nodeTableProbe } from './node-table.ts';
import { tapesProbe } from './tapes.ts';
import type { Probe } from './probe.ts';

/** The worker fetches these when a view first asks for one. */
export const EXTRA_PROBES = {
  bounce: bounceProbe,
  cache: cacheProbe,
  cacheCommands: cacheCommandsProbe,
  cacheSeries: cacheSeriesProbe,
  chart: chartProbe,
  commands: commandsProbe,
  election: electionProbe,
  files: filesProbe,
  keys: keysProbe,
  message: messageProbe,
  nodeTable: nodeTableProbe,
  sequence: sequenceProbe,
  tapes: tapesProbe,
} satisfies Record<string, Probe<never, unknown>>;
