import { msToNs } from '../sim/time.ts';
import type { CutState } from '../lab/history/cuts.ts';
import type { MemberState } from '../lab/history/member-state.ts';
import { markOf } from '../lab/history/messages.ts';
import type { Probe } from '../lab/probes/probe.ts';
import { PROBES, type ProbeName } from '../lab/probes/probes.ts';
import type { Run } from '../lab/run.ts';
import type { Step } from '../lab/scenario/action-schema.ts';
import type { Scenario } from '../lab/scenario/schema.ts';
import { withoutWhatIf } from '../lab/scenario/variants.ts';
import type { FramePatch, Origin, Playback, Questions } from './frame.ts';
import { spliceBetween } from './splice.ts';
import type { VariantRuns } from './variant-runs.ts';
import type { JournaledRun } from './journaled-run.ts';

const NO_CUTS: CutState[] = [];
const MOST_MESSAGES = 400;
const MOST_EVENTS = 1000;
/** The window of events moves with the playhead by this many at a time. */
const EVENT_STEP = MOST_EVENTS / 4;
/** While time moves, text and charts are renewed this often. */
const ANSWER_REAL_MS = 100;

/** All that a frame is made from. */
export interface FrameSource {
  main: JournaledRun;
  origin: Origin;
  variants: VariantRuns;
  nowMs: number;
  playback: Playback;
  /** The world as it stands at the playhead, if there is one. */
  run: Run | undefined;
  /** Counts actions, which change things without time passing. */
  revision: number;
  /** For a variant, whose steps change without anything being done in it by hand: how often they have. */
  planCount?: number;
  settledEdits: number;
  isReplayDue: boolean;
}

/** Turns the journal into frames, leaving out what the page has already. */
export class Framer {
  questions: Questions = {};
  private readonly sent = new Map<string, unknown>();
  private readonly answered = new Map<string, { stamp: string; revision: number; realMs: number }>();
  private members: MemberState[] = [];
  /** Undefined until the first frame, which replaces any that the page has from an earlier worker. */
  private steps: readonly Step[] | undefined;
  private lastMs = 0;

  get needsRun(): boolean {
    return Object.values(this.questions).some(
      ({ probe, variant }) => !variant && 'fromRun' in this.probeNamed(probe),
    );
  }

  get probesAsked(): Set<string> {
    return new Set(Object.values(this.questions).map(({ probe }) => probe));
  }

  /** By name, whether the variant's world is needed as well as its journal. */
  get variantsAsked(): Map<string, boolean> {
    const asked = new Map<string, boolean>();
    for (const { probe, variant } of Object.values(this.questions))
      if (variant !== undefined)
        asked.set(variant, asked.get(variant) === true || 'fromRun' in this.probeNamed(probe));
    return asked;
  }

  patchFor(source: FrameSource): FramePatch {
    const { main, nowMs, playback } = source;
    const { history } = main;
    const members = history.members.at(nowMs);
    const isMoving = playback.state === 'playing' && this.lastMs <= nowMs;
    const { news } = history.events;
    const patch: FramePatch = {
      runId: main.id,
      nowMs,
      endMs: main.endMs,
      playback,
      members: members.map((member, index) => (member === this.members[index] ? null : member)),
      messages: history.messages.during(isMoving ? this.lastMs : nowMs, nowMs, MOST_MESSAGES).map(markOf),
      lostWrites: history.account.lostWrites.countAt(nowMs),
      answers: this.answers(source, isMoving),
      isReplayDue: source.isReplayDue,
      settledEdits: source.settledEdits,
    };
    const cuts = history.cuts.at(nowMs)?.cuts ?? NO_CUTS;
    if (this.isNew('scenario', main.run.scenario)) patch.scenario = asViewsSeeIt(main.run.scenario);
    if (this.isNew('origin', source.origin)) patch.origin = source.origin;
    if (this.isNew('steps', `${main.id}/${source.planCount ?? main.run.unplannedCount}`)) {
      const { steps = [] } = main.run.recording();
      patch.steps = this.steps
        ? spliceBetween(this.steps, steps)
        : { from: 0, removeCount: Infinity, added: steps };
      this.steps = steps;
    }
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

  private answers(source: FrameSource, isMoving: boolean): Record<string, unknown> {
    const { nowMs, revision } = source;
    const realMs = performance.now();
    const answers: Record<string, unknown> = {};
    for (const key of this.answered.keys()) if (!(key in this.questions)) this.answered.delete(key);
    for (const [key, { probe: name, query, variant }] of Object.entries(this.questions)) {
      const { main, run } = variant === undefined ? source : variantIn(source, variant);
      const stamp = `${main?.id}/${nowMs}/${revision}/${run !== undefined}`;
      const probe = this.probeNamed(name);
      const last = this.answered.get(key);
      const isRecent =
        isMoving && !probe.isAnimated && last?.revision === revision && realMs - last.realMs < ANSWER_REAL_MS;
      if (last && main && (last.stamp === stamp || isRecent)) {
        answers[key] = null;
      } else if (main && ('fromJournal' in probe || run)) {
        const context = { history: main.history, transcript: main.run.transcript, nowMs };
        answers[key] =
          'fromJournal' in probe
            ? probe.fromJournal(context, query)
            : probe.fromRun(run as Run, context, query);
        this.answered.set(key, { stamp, revision, realMs });
      } else {
        this.answered.delete(key);
      }
    }
    return answers;
  }
}

/** Views that compare variants themselves know the scenario's own. The user's what-if is drawn by the page round them. */
function asViewsSeeIt(scenario: Scenario): Scenario {
  return { ...withoutWhatIf(scenario), steps: undefined };
}

function variantIn({ variants, nowMs }: FrameSource, name: string): { main?: JournaledRun; run?: Run } {
  const loaded = variants.at(name, msToNs(nowMs))?.loaded;
  return { main: loaded?.main, run: loaded?.standingAt(msToNs(nowMs))?.run };
}
