import { MICROSECOND, MILLISECOND, SECOND } from '../sim/time.ts';
import { ConsoleRecorder, type ConsoleStatus } from '../lab/probes/console/screen.ts';
import type { Take } from './take.ts';

/** With a few trips across the network, this is enough for any reply that is coming at once. */
const COMMAND_NS = 5 * MILLISECOND;
const TRIPS = 20;
/** Enough for redis-cli to check a cluster. A reshard is left to be watched. */
const PROGRAM_NS = 250 * MILLISECOND;
const LONGEST_STALL_NS = 5 * SECOND;

type Advance = (untilNs: number, isDone: () => boolean) => Promise<void>;

/** Lets just enough time pass for the console's last line to be answered, if an answer is on its way. */
export async function waitForReply(
  { run, history }: Take,
  isPaused: boolean,
  advance: Advance,
): Promise<ConsoleStatus> {
  const recorder = history.recorder(ConsoleRecorder);
  const { nodes, simulation } = run.world;
  const node = nodes.get(recorder.status.node ?? '');
  const isProgram = recorder.status.activity === 'running';
  const isDone = (): boolean =>
    recorder.status.activity !== 'running' && recorder.status.activity !== 'waiting';
  const tripsNs = TRIPS * (simulation.network.link.latencyNs + (node?.machine.extraLatencyNs ?? 0));
  const graceNs = Math.min(LONGEST_STALL_NS, tripsNs + (isProgram && isPaused ? PROGRAM_NS : COMMAND_NS));
  const stopListening = recorder.changed.on(() => run.scheduler.interrupt());
  try {
    await advance(run.nowNs + graceNs, isDone);
    const stallNs = (node?.process?.busyUntilNs ?? 0) - run.nowNs;
    if (isPaused && stallNs > 0 && stallNs < LONGEST_STALL_NS)
      await advance(run.nowNs + stallNs + graceNs, isDone);
    // At the very instant of its arrival, the reply would still be drawn as under way.
    await advance(run.nowNs + MICROSECOND, () => false);
  } finally {
    stopListening();
  }
  return { ...recorder.status };
}
