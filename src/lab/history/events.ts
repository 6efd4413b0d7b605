import type { ProgramFault } from '../../shared/programs.ts';
import { Signal } from '../../sim/signal.ts';
import { nsToMs } from '../../sim/time.ts';
import { clusterSignals } from '../../redis/cluster/inspect.ts';
import { SATURATED_SHARE } from '../../shared/server-constants.ts';
import type { Account } from '../account/account.ts';
import { kindOf } from '../actions/actions.ts';
import { ProgramMember } from '../programs/program-member.ts';
import type { Run } from '../run.ts';
import type { Step } from '../scenario/action-schema.ts';
import { EVENT_TONES, type EventKind, type Happening, type Tone } from './event-kinds.ts';
import { happeningOf } from './happenings.ts';
import type { MemberState } from './member-state.ts';
import { Track } from './track.ts';

export interface LabEvent extends Happening {
  atMs: number;
  /** Where it happened. */
  node: string;
  tone: Tone;
  step?: Step;
  /** Another node has just said the same, so it is not news. */
  isEcho: boolean;
}

const KEPT = 10_000;
const ECHO_MS = 8000;
/** Each of these is a new fact, however soon it follows the last. */
const ALWAYS_NEWS = new Set<EventKind>([
  'slotsCopying',
  'slotsPaused',
  'slotsTaken',
  'slotsMoved',
  'cliDone',
  'cliFailed',
  'aofRepaired',
  'repairFailed',
  'clientFailing',
  'clientWaiting',
  'clientRecovered',
  'appliedTwice',
  'writesLost',
  'writesFound',
  'stuck',
  'databaseCollapsed',
  'databaseReady',
  'breakerClosed',
  'hotKeyMissing',
  'hotKeyCached',
  'hitRatioFell',
  'hitRatioSound',
  'lockTaken',
  'lockLost',
  'lockOverlap',
  'lockStuck',
  'lostUpdate',
  'tornRead',
  'fenced',
  'breakpointHit',
  'restarted',
  'backingOff',
  'crashLoop',
  'probeFailed',
  'probeGaveUp',
  'probePasses',
  'graceOver',
]);
/** Once one of a pair has been told, the other is news again. */
const OPPOSITES = new Map(
  (
    [
      ['sdown', 'sdownCleared'],
      ['fail', 'failCleared'],
      ['misconf', 'misconfOver'],
      ['clusterDown', 'clusterOk'],
      ['saturated', 'cooled'],
      ['fullSync', 'fullSyncDone'],
      ['breakerOpened', 'breakerClosed'],
      ['databaseQueueing', 'databaseDrained'],
    ] as const
  ).flatMap(([one, other]): [EventKind, EventKind][] => [
    [one, other],
    [other, one],
  ]),
);
const COOL_SHARE = 0.7;

/** The story of the run: what the timeline marks and the narration tells. */
export class Events {
  /** Without echoes. */
  readonly news = new Track<LabEvent>(KEPT);
  readonly all = new Track<LabEvent>(KEPT, (event) => !event.isEcho);
  readonly added = new Signal<LabEvent>();
  /** While a shard is stuck or has two masters, nothing else that happens is a recovery. */
  isInTrouble = false;
  private readonly lastToldMs = new Map<string, number>();
  private readonly saturated = new Set<string>();

  constructor(
    private readonly run: Run,
    { names }: Account,
  ) {
    const { world } = run;
    world.reported.on(({ name }, event) => {
      const happening = run.nowNs >= 0 && happeningOf(event, world.nodes.get(name), names);
      if (happening) this.add(name, happening);
    });
    const faults = new Map<string, ProgramFault>();
    world.code.failed.on(({ name }, fault) => faults.set(name, fault));
    world.simulation.exited.on(({ name }, status) => {
      const fault = faults.get(name);
      const member = world.member(name);
      if (faults.delete(name)) return this.add(name, { kind: 'programStopped', fault });
      // A recording ends where its test did, which need not be the program's end.
      if (member instanceof ProgramMember && !member.engine && status !== undefined && !member.isStopping)
        return this.add(name, { kind: 'programEnded', detail: status });
      const cause = world.nodes.get(name)?.dataFiles.exitCause;
      if (cause) this.add(name, { kind: 'exitForced', detail: cause });
      // The database reports its own end.
      else if (status && member && name !== world.app?.database.name) this.add(name, { kind: 'exited' });
    });
    run.acting.on((step) => {
      if ('hangUp' in step || ('run' in step && step.client !== undefined)) return;
      this.lastToldMs.clear();
      this.add('', { kind: 'action' }, step);
    });
    world.serverCreated.on(({ name }, server) =>
      clusterSignals(server).opinionChanged.on(({ opinion, subjectId, cause }) => {
        if (cause.kind === 'stranger') this.add(name, { kind: 'displaced', subject: names.ofId(subjectId) });
        if (opinion === 'pfail') this.add(name, { kind: 'pfail', subject: names.ofId(subjectId) });
      }),
    );
  }

  /** A busy thread shows only in the figures. */
  sample(states: readonly MemberState[]): void {
    for (const { name, client, server, status } of states) {
      const busyShare = client ? 0 : (server?.busyShare ?? 0);
      if (busyShare > SATURATED_SHARE && !this.saturated.has(name)) {
        this.saturated.add(name);
        this.add(name, { kind: 'saturated' });
      } else if (busyShare < COOL_SHARE && this.saturated.delete(name) && status === 'up') {
        this.add(name, { kind: 'cooled' });
      }
    }
  }

  add(node: string, happening: Happening, step?: Step): void {
    const atMs = nsToMs(this.run.nowNs);
    if (atMs < 0) return;
    const { kind, subject } = happening;
    const about = subject !== undefined || kind.startsWith('cluster') ? subject : node;
    const isEcho =
      !step &&
      // A supervisor that never backs off would fill the timeline.
      (!ALWAYS_NEWS.has(kind) || happening.supervised?.by === 'fixed') &&
      atMs - (this.lastToldMs.get(`${kind}/${about}`) ?? -Infinity) < ECHO_MS;
    this.lastToldMs.set(`${kind}/${about}`, atMs);
    if (!isEcho) this.lastToldMs.delete(`${OPPOSITES.get(kind)}/${about}`);
    const event = { ...happening, atMs, node, tone: this.toneOf(kind, step), step, isEcho };
    this.all.add(event);
    if (!isEcho) this.news.add(event);
    this.added.emit(event);
  }

  private toneOf(kind: EventKind, step: Step | undefined): Tone {
    if (step) return kindOf(step) === 'fault' ? 'fault' : 'plain';
    return EVENT_TONES[kind] === 'recovery' && this.isInTrouble ? 'plain' : EVENT_TONES[kind];
  }
}
