import { SLOT_COUNT } from '../../../sharding/slots.ts';
import type { Bytes } from '../../../sim/bytes.ts';
import { clusterSummary } from '../../cluster/inspect.ts';
import { includes, type Slots, slotsOf } from '../../cluster/slots/ranges.ts';
import { rangedArgument } from '../../commands/arguments.ts';
import { SYNTAX_ERROR } from '../../commands/errors.ts';
import { INT32_MAX } from '../../protocol/numbers.ts';
import { ReplyError } from '../../protocol/reply.ts';
import type { Server } from '../../server/server.ts';

export interface TrackingOptions {
  tracksCpu: boolean;
  tracksNetwork: boolean;
  /** How many keys are reported. */
  count: number;
  durationMs: number;
  /** One command in this many is counted towards its keys. */
  sampleRatio: number;
  /** Absent for all. */
  slots?: Slots;
}

function refuse(problem: string): never {
  throw new ReplyError(`ERR ${problem}`);
}

function between(word: Bytes, most: number, name: string): number {
  return rangedArgument(word, 1, most, `${name} must be between 1 and ${most}`);
}

/** Takes its words from the front of `rest`, as does `slotsIn`. */
function metricsIn(rest: Bytes[]): Pick<TrackingOptions, 'tracksCpu' | 'tracksNetwork'> {
  if (rest.length < 2 || rest[0].toUpperCase() !== 'METRICS') refuse('METRICS parameter is required');
  const count = rangedArgument(rest.splice(0, 2)[1], 1, 2, 'METRICS count must be > 0 and <= 2');
  if (rest.length < count) refuse('METRICS count does not match number of metric types provided');
  const metrics = rest
    .splice(0, count)
    .map((word) => word.toUpperCase())
    .filter((word) => word === 'CPU' || word === 'NET');
  if (metrics.length === 0) refuse('METRICS no valid metrics passed. Supported: CPU|NET');
  if (metrics[0] === metrics[1]) refuse(`METRICS ${metrics[0]} defined more than once!`);
  return { tracksCpu: metrics.includes('CPU'), tracksNetwork: metrics.includes('NET') };
}

function slotsIn(countWord: Bytes, rest: Bytes[], server: Server): Slots {
  const owned = clusterSummary(server)?.slots ?? refuse('SLOTS parameter cannot be used in non-cluster mode');
  const count = between(countWord, SLOT_COUNT, 'SLOTS count');
  if (rest.length < count) refuse('not enough slot numbers provided');
  const slots = new Set<number>();
  for (const word of rest.splice(0, count)) {
    const slot = rangedArgument(word, 0, SLOT_COUNT - 1, 'Invalid or out of range slot');
    if (!includes(owned, slot)) refuse(`slot ${slot} not handled by this node`);
    if (slots.has(slot)) refuse('duplicate slot number');
    slots.add(slot);
  }
  return slotsOf([...slots].map((slot) => [slot, slot]));
}

/** The words after HOTKEYS START. */
export function trackingOptionsOf(words: readonly Bytes[], server: Server): TrackingOptions {
  const rest = [...words];
  const options: TrackingOptions = { ...metricsIn(rest), count: 10, durationMs: Infinity, sampleRatio: 1 };
  while (rest.length > 0) {
    const [word, value] = rest.splice(0, 2);
    const name = value === undefined ? '' : word.toUpperCase();
    if (name === 'COUNT') options.count = between(value, 64, name);
    else if (name === 'DURATION') options.durationMs = between(value, 1_000_000, name) * 1000;
    else if (name === 'SAMPLE')
      options.sampleRatio = rangedArgument(value, 1, INT32_MAX, 'SAMPLE ratio must be positive');
    else if (name !== 'SLOTS') throw SYNTAX_ERROR;
    else if (options.slots) refuse('SLOTS parameter already specified');
    else options.slots = slotsIn(value, rest, server);
  }
  return options;
}
