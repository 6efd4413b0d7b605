import { countOf, plural } from '../shared/counts.ts';
import type { Diagnosis } from '../shared/diagnosis.ts';
import { explain } from '../shared/diagnosis-text.ts';
import type { OutputLine } from '../shared/programs.ts';
import { sentenceOf } from '../programs/faults.ts';
import type { UnsyncedReplica } from '../lab/account/syncs.ts';
import { amount, whyUnknown } from '../lab/conditions/spelling.ts';
import type { Outage } from '../lab/account/outages.ts';
import type { LockSummary } from '../lab/locks/rig.ts';
import type { AppFigures } from '../lab/app/journal.ts';
import { type Report, type Summary, type VariantReport } from '../lab/report.ts';

const LINES_AT_EACH_END = 40;

/** All that was logged, typed and printed, in order of time. */
export function story({ logs, replies, programs, programOutput }: Report): string[] {
  const commands = replies.map(({ at, node, command, reply, note }) => {
    const answer = typeof reply === 'string' ? reply.trimEnd() : JSON.stringify(reply);
    return { at, node, text: `> ${command}\n${answer}${note ? `\n${note}` : ''}` };
  });
  const runs = programs.map(({ at, command, output, status }) => {
    const ending = status === null ? '(still running)' : `(exit status ${status})`;
    return { at, node: 'cli', text: [`$ ${command}`, ...abridged(output), ending].join('\n') };
  });
  // A fault is in the log already.
  const printed = programOutput.flatMap(({ at, program, text, fault }) =>
    fault ? [] : { at, node: program, text },
  );
  return [...printed, ...logs, ...commands, ...runs]
    .sort((a, b) => a.at - b.at)
    .map(
      ({ at, node, text }) =>
        `${(at / 1000).toFixed(3).padStart(9)}s ${node.padEnd(5)} ${text.replace(/\r?\n/g, `\n${' '.repeat(17)}`)}`,
    );
}

/** A reshard prints two lines for each slot. `--json` has them all. */
function abridged(output: string): string[] {
  const lines = output.trimEnd().split('\n');
  const skipped = lines.length - 2 * LINES_AT_EACH_END;
  return skipped > 1 ? lines.toSpliced(LINES_AT_EACH_END, skipped, `… ${skipped} more lines`) : lines;
}

/** What the run came to, and which expectations it failed. */
export function verdict(
  {
    seed,
    digest,
    summary,
    failures,
    stepsNeverRun = [],
    variants = [],
    programOutput,
  }: Omit<Report, 'logs' | 'replies' | 'programs'>,
  endMs: number,
): string[] {
  const {
    requests,
    unobserved = [],
    staleReads,
    twoMastersMs,
    outages,
    diagnoses = [],
    unsyncedReplicas = [],
  } = summary;
  const findings = [
    requests
      ? `${requests.ok} ${plural(requests.ok, 'request')} ok, ${requests.failed} failed, ${requests.unknown} unknown`
      : `requests, outage and writes applied twice are unknown, as ${whyUnknown(unobserved)}`,
    ...describeWrites(summary),
    ...(staleReads > 0 ? [`${staleReads} stale ${plural(staleReads, 'read')}`] : []),
    ...(twoMastersMs > 0 ? [`two writable masters for ${inTime(twoMastersMs)}`] : []),
  ];
  return [
    `seed ${seed}, digest ${digest}: ${findings.join('; ')}`,
    ...describeStopped(programOutput),
    ...outages.map((outage) => `  ${describeOutage(outage)}`),
    ...diagnoses.map((diagnosis) => `  ${describeDiagnosis(diagnosis, endMs)}`),
    ...unsyncedReplicas.map((replica) => `  ${describeUnsynced(replica)}`),
    ...(summary.locks ? [`  ${describeLocks(summary.locks)}`] : []),
    ...(summary.app ? [`  ${describeApp(summary.app)}`] : []),
    ...variants.flatMap((variant) => describeVariant(variant, failures)),
    ...stepsNeverRun.filter((line) => !failures.includes(line)).map((line) => `  ${line}`),
    ...failures.map((failure) => `  FAILED: ${failure}`),
  ];
}

function describeVariant({ name, summary, stepsNeverRun = [] }: VariantReport, failures: string[]): string[] {
  const { app, locks, requests, outageMs } = summary;
  const harm = [
    requests && outageMs !== null
      ? `${requests.ok} requests ok, ${requests.failed} failed; outage of ${inTime(outageMs)}`
      : 'requests, outage and writes applied twice are unknown',
    ...describeWrites(summary),
  ];
  const figures = app ? describeApp(app) : locks ? describeLocks(locks) : harm.join('; ');
  const unsaid = stepsNeverRun.filter((line) => !failures.includes(`${name}: ${line}`));
  return [figures, ...unsaid].map((line) => `  variant ${name}: ${line}`);
}

function describeWrites({ lostWrites, appliedTwice }: Summary): string[] {
  return [
    `${lostWrites} acknowledged ${plural(lostWrites, 'write')} lost`,
    ...(appliedTwice ? [`${countOf(appliedTwice, 'write')} applied twice`] : []),
  ];
}

/** The latest fault of each program. */
function describeStopped(output: OutputLine[]): string[] {
  const lines = output.flatMap(({ at, program, fault, text, line }) => {
    const said = fault && `  at ${inTime(at)} ${sentenceOf(program, { kind: fault, message: text, line })}`;
    return said ? [[program, said] as const] : [];
  });
  return [...new Map(lines).values()];
}

function describeOutage({ fromMs, toMs, isOver, phases }: Outage): string {
  const parts = Object.entries(phases ?? {}).map(([phase, ms]) => `${phase} ${inTime(ms)}`);
  const whole = `outage of ${inTime(toMs - fromMs)} from ${inTime(fromMs)}${isOver ? '' : ', not over'}`;
  return phases ? `${whole}: ${parts.join(', ')}` : whole;
}

function describeDiagnosis({ client, master, outlook, reasons }: Diagnosis, endMs: number): string {
  const clock = { duration: inTime, until: (atMs: number): string => inTime(Math.max(0, atMs - endMs)) };
  const ofShard = master ? `${master.name} has not been replaced` : 'some slots have no master';
  const trouble = client ? `${client} cannot use its master` : ofShard;
  return `${trouble}${outlook === 'waiting' ? ' yet' : ''}: ${explain(reasons, 'en', clock)}`;
}

function describeUnsynced({
  replica,
  master,
  hasEverSynced,
  failedFullSyncs,
  mismatch,
}: UnsyncedReplica): string {
  if (mismatch) return explain([{ kind: 'mismatch', mismatch }], 'en', { duration: inTime, until: inTime });
  const state = hasEverSynced
    ? `${replica} is out of sync with ${master}`
    : `${replica} has never synced with ${master}`;
  return failedFullSyncs > 0 ? `${state}: ${countOf(failedFullSyncs, 'full sync')} failed` : state;
}

function describeLocks({
  acquisitions,
  overlaps,
  updates,
  damaged,
  fenced,
  isStuck,
  codeErrors,
}: LockSummary): string {
  const counts = `acquired ${acquisitions}, overlaps ${overlaps}, updates ${updates}, damaged ${damaged}, fenced ${fenced}`;
  return `lock: ${counts}${isStuck ? '; stuck' : ''}${codeErrors ? `; ${countOf(codeErrors, 'error')} in its code` : ''}`;
}

function describeApp(app: AppFigures): string {
  const { queries, peakQueries, wasted, collapses, served, refused, errors, stale, fallbacks } = app;
  return [
    `hit ratio ${amount(app.hitRatio, 'share')}`,
    `${queries} queries (peak ${Math.round(peakQueries)}/s, ${wasted} wasted), ${collapses} collapses`,
    `simulated p50 ${amount(app.p50Ms, 'ms')}, p99 ${amount(app.p99Ms, 'ms')}`,
    `${served} served, ${refused} refused, ${errors} failed, ${stale} stale${fallbacks > 0 ? `, ${fallbacks} fallbacks` : ''}`,
    `memory ${amount(app.memoryBytes, 'bytes')}, busiest node ${amount(app.busiestShare, 'share')}`,
  ].join('; ');
}

function inTime(ms: number): string {
  return amount(Math.round(ms), 'ms');
}
