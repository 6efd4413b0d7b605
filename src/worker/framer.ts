import { msToNs } from '../sim/time.ts';
import type { CutState } from '../lab/history/cuts.ts';
import type { MemberState } from '../lab/history/member-state.ts';
import { markOf } from '../lab/history/messages.ts';
import type { Probe } from '../lab/probes/probe.ts';
import { PROBES, type ProbeName } from '../lab/probes/probes.ts';
import type { Run } from '../lab/run.ts';
import type { Scenario } from '../lab/scenario/schema.ts';
import type { FramePatch, Playback, Questions } from './frame.ts';
import type { Rivals } from './rivals.ts';
import type { Take } from './take.ts';

const NO_CUTS: CutState[] = [];
const MOST_MESSAGES = 400;
const MOST_EVENTS = 1000;
/** The window of events moves with the playhead by this many at a time. */
const EVENT_STEP = MOST_EVENTS / 4;
/** While time moves, text and charts are renewed this often. */
const ANSWER_REAL_MS = 100;

export interface Shot {
  take: Take;
  /** As it was loaded. */
  scenario: Scenario;
  rivals: Rivals;
  nowMs: number;
  playback: Playback;
  /** The world as it stands at the playhead, if there is one. */
  run: Run | undefined;
  /** Counts actions, which change things without time passing. */
  revision: number;
  isReplayDue: boolean;
}

/** Turns the journal into frames, leaving out what the page has already. */
export class Framer {
  questions: Questions = {};
  private readonly sent = new Map<string, unknown>();
  private readonly answered = new Map<string, { stamp: string; realMs: number }>();
  private members: MemberState[] = [];
  private lastMs = 0;

  get needsRun(): boolean {
    return Object.values(this.questions).some(
      ({ probe, variant }) => !variant && 'fromRun' in this.probeNamed(probe),
    );
  }

  get variantsAsked(): Set<string | undefined> {
    return new Set(Object.values(this.questions).map(({ variant }) => variant));
  }

  patchFor(shot: Shot): FramePatch {
    const { take, nowMs, playback } = shot;
    const { history } = take;
    const members = history.members.at(nowMs);
    const isMoving = playback.state === 'playing' && this.lastMs <= nowMs;
    const { news } = history.events;
    const patch: FramePatch = {
      runId: take.id,
      nowMs,
      endMs: take.endMs,
      playback,
      members: members.map((member, index) => (member === this.members[index] ? null : member)),
      messages: history.messages.during(isMoving ? this.lastMs : nowMs, nowMs, MOST_MESSAGES).map(markOf),
      lostWrites: history.checkers.lostWrites.countAt(nowMs),
      answers: this.answers(shot, isMoving),
      isReplayDue: shot.isReplayDue,
    };
    const cuts = history.cuts.at(nowMs)?.cuts ?? NO_CUTS;
    if (this.isNew('scenario', take.run.scenario))
      patch.scenario = { ...take.run.scenario, steps: undefined };
    if (this.isNew('kept', `${take.id}/${take.run.unplannedCount}`) || patch.scenario)
      patch.kept = { scenario: shot.scenario, recording: take.run.recording() };
    if (this.isNew('names', history.names.all)) patch.names = history.names.all;
    if (this.isNew('cuts', cuts)) patch.cuts = cuts;
    const stepsPassed = Math.floor(news.countUpTo(nowMs) / EVENT_STEP);
    const eventsEnd = Math.min(news.items.length, Math.max(MOST_EVENTS, (stepsPassed + 2) * EVENT_STEP));
    if (this.isNew('events', news.items[eventsEnd - 1] ?? news))
      patch.events = news.items.slice(Math.max(0, eventsEnd - MOST_EVENTS), eventsEnd);
    this.members = members;
    this.lastMs = nowMs;
    return patch;
  }

  private probeNamed(name: ProbeName): Probe<unknown, unknown> {
    return PROBES[name] as Probe<unknown, unknown>;
  }

  private isNew(field: string, identity: unknown): boolean {
    const isNew = this.sent.get(field) !== identity;
    this.sent.set(field, identity);
    return isNew;
  }

  private answers(shot: Shot, isMoving: boolean): Record<string, unknown> {
    const { nowMs, revision } = shot;
    const realMs = performance.now();
    const answers: Record<string, unknown> = {};
    for (const key of this.answered.keys()) if (!(key in this.questions)) this.answered.delete(key);
    for (const [key, { probe: name, query, variant }] of Object.entries(this.questions)) {
      const { take, run } = variant === undefined ? shot : rivalIn(shot, variant);
      const stamp = `${take?.id}/${nowMs}/${revision}/${run !== undefined}`;
      const probe = this.probeNamed(name);
      const last = this.answered.get(key);
      if (last && take && (last.stamp === stamp || (isMoving && realMs - last.realMs < ANSWER_REAL_MS))) {
        answers[key] = null;
      } else if (take && ('fromJournal' in probe || run)) {
        const context = { history: take.history, transcript: take.run.transcript, nowMs };
        answers[key] =
          'fromJournal' in probe
            ? probe.fromJournal(context, query)
            : probe.fromRun(run as Run, context, query);
        this.answered.set(key, { stamp, realMs });
      } else {
        this.answered.delete(key);
      }
    }
    return answers;
  }
}

/** A variant is not replayed, so of its past there is only the journal. */
function rivalIn({ rivals, nowMs }: Shot, name: string): { take?: Take; run?: Run } {
  const take = rivals.at(name, msToNs(nowMs));
  return { take, run: take?.run.nowNs === msToNs(nowMs) ? take.run : undefined };
}
