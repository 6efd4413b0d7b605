import { MICROSECOND, MILLISECOND, SECOND } from '../sim/time.ts';
import { ConsoleRecorder, type ConsoleStatus } from '../lab/probes/console/screen.ts';
import type { JournaledRun } from './journaled-run.ts';

/** With a few trips across the network, this is enough for any reply that is coming at once. */
const COMMAND_NS = 5 * MILLISECOND;
const TRIPS = 20;
/** Enough for redis-cli to check a cluster. A reshard is left to be watched. */
const PROGRAM_NS = 250 * MILLISECOND;
const LONGEST_WAIT_NS = 5 * SECOND;
const BULK_BYTES = 4096;

type Advance = (untilNs: number, isDone: () => boolean) => Promise<void>;

/** Lets just enough time pass for the console's last line to be answered, if an answer is on its way. */
export async function waitForReply(
  { run, history }: JournaledRun,
  isPaused: boolean,
  advance: Advance,
): Promise<ConsoleStatus> {
  const recorder = history.recorder(ConsoleRecorder);
  const { nodes, simulation } = run.world;
  const node = nodes.get(recorder.status.node ?? '');
  const isProgram = recorder.status.activity === 'running';
  const isDone = (): boolean =>
    recorder.status.activity !== 'running' &&
    recorder.status.activity !== 'waiting' &&
    !recorder.isOtherClientWaiting;
  const tripNs = simulation.network.link.latencyNs + (node?.machine.extraLatencyNs ?? 0);
  const graceNs = TRIPS * tripNs + (isProgram && isPaused ? PROGRAM_NS : COMMAND_NS);
  const limitNs = run.nowNs + LONGEST_WAIT_NS;
  let lastBulkNs = 0;
  const listeners = [
    recorder.changed.on(() => run.scheduler.interrupt()),
    simulation.network.sent.on(({ from, sizeBytes, arrivalNs }) => {
      if (from.purpose === 'operator' && sizeBytes >= BULK_BYTES)
        lastBulkNs = Math.max(lastBulkNs, arrivalNs);
    }),
  ];
  try {
    await advance(Math.min(limitNs, run.nowNs + graceNs), isDone);
    // The server may be stalled by the command, or a long reply may still be coming in.
    while (isPaused && !isProgram && !isDone()) {
      const busyNs = node?.process?.busyUntilNs ?? 0;
      const untilNs = Math.max(lastBulkNs, busyNs > run.nowNs + MILLISECOND ? busyNs : 0) + graceNs;
      if (untilNs <= run.nowNs || untilNs > limitNs) break;
      await advance(untilNs, isDone);
    }
    // What the command set off, such as a message to a subscriber, lands too.
    await advance(run.nowNs + Math.min(COMMAND_NS, 2 * tripNs) + MICROSECOND, () => false);
  } finally {
    for (const stopListening of listeners) stopListening();
  }
  return { ...recorder.status };
}
