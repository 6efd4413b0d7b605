import { Signal } from '../../sim/signal.ts';
import { nsToMs } from '../../sim/time.ts';
import { clusterSignals } from '../../redis/cluster/inspect.ts';
import type { Run } from '../run.ts';
import type { Step } from '../scenario/action-schema.ts';
import { EVENT_TONES, type Happening, happeningIn, type Tone } from './event-kinds.ts';
import type { MemberState } from './member-state.ts';
import type { Names } from './names.ts';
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
const ALWAYS_NEWS = new Set([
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
]);
const FAILING_SHARE = 0.05;
const LULL_FAILURES = 4;
const SATURATED_SHARE = 0.95;
const COOL_SHARE = 0.7;
const MENDING_VERBS = [
  'cli',
  'restart',
  'resume',
  'heal',
  'powerOn',
  'unslow',
  'add',
  'replace',
  'load',
  'breakpoint',
  'warm',
];

/** The story of the run: what the timeline marks and the narration tells. */
export class Events {
  /** Without echoes. */
  readonly news = new Track<LabEvent>(KEPT);
  readonly all = new Track<LabEvent>(KEPT, (event) => !event.isEcho);
  readonly added = new Signal<LabEvent>();
  private readonly lastToldMs = new Map<string, number>();
  /** By name: until when it counts as troubled, even if it looks well. */
  private readonly troubled = new Map<string, number>();

  constructor(
    private readonly run: Run,
    names: Names,
  ) {
    const { simulation, serverCreated } = run.world;
    simulation.logged.on(({ name }, text) => {
      const happening = run.nowNs >= 0 && happeningIn(text, names);
      // A candidate's vote for itself is part of standing.
      if (happening && !(happening.kind === 'voted' && happening.subject === name)) this.add(name, happening);
    });
    simulation.exited.on(
      ({ name }, status) =>
        status && name !== run.world.app?.database.name && this.add(name, { kind: 'exited' }),
    );
    run.acting.on((step) => {
      if ('hangUp' in step || ('run' in step && step.client !== undefined)) return;
      this.lastToldMs.clear();
      this.add('', { kind: 'action' }, step);
    });
    serverCreated.on(({ name, isSentinel }, server) => {
      if (isSentinel) return;
      clusterSignals(server).opinionChanged.on(({ opinion, subjectId }) => {
        if (opinion === 'pfail') this.add(name, { kind: 'pfail', subject: names.ofId(subjectId) });
      });
    });
  }

  /** Some things show only in the figures. */
  sample(states: readonly MemberState[]): void {
    for (const { name, client, server, rates, status, atMs } of states) {
      // The database's own log tells that story better.
      if (client?.kind === 'app' || client?.kind === 'database') continue;
      const isTroubled = this.troubled.has(name);
      const failedShare = rates.failed / (rates.ok + rates.failed);
      const begins = client ? failedShare > FAILING_SHARE : (server?.busyShare ?? 0) > SATURATED_SHARE;
      const ends = client ? failedShare === 0 : (server?.busyShare ?? 0) < COOL_SHARE;
      // Where failures are rare, a short lull is chance and not recovery.
      const lullMs = client ? (LULL_FAILURES * 1000) / rates.failed : 0;
      if (begins || (isTroubled && !ends)) this.troubled.set(name, atMs + lullMs);
      if (!isTroubled && begins) {
        this.add(name, { kind: client ? 'clientFailing' : 'saturated', detail: client?.lastError });
      } else if (isTroubled && ends && atMs >= (this.troubled.get(name) ?? 0)) {
        this.troubled.delete(name);
        if (status === 'up') this.add(name, { kind: client ? 'clientRecovered' : 'cooled' });
      }
    }
  }

  add(node: string, happening: Happening, step?: Step): void {
    const atMs = nsToMs(this.run.nowNs);
    if (atMs < 0) return;
    const isAboutAll = happening.subject !== undefined || happening.kind.startsWith('cluster');
    const topic = `${happening.kind}/${isAboutAll ? happening.subject : node}`;
    const isEcho =
      !step && !ALWAYS_NEWS.has(happening.kind) && atMs - (this.lastToldMs.get(topic) ?? -Infinity) < ECHO_MS;
    this.lastToldMs.set(topic, atMs);
    const tone = step && MENDING_VERBS.some((verb) => verb in step) ? 'plain' : EVENT_TONES[happening.kind];
    const event = { ...happening, atMs, node, tone, step, isEcho };
    this.all.add(event);
    if (!isEcho) this.news.add(event);
    this.added.emit(event);
  }
}
