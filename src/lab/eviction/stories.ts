import { type Bytes, fromText } from '../../sim/bytes.ts';
import { nsToMs } from '../../sim/time.ts';
import { splitWords } from '../../redis/protocol/quoting.ts';
import { type Reply, ReplyError } from '../../redis/protocol/reply.ts';
import type { History } from '../history/history.ts';
import type { Moment } from '../history/moments.ts';
import { Track } from '../history/track.ts';
import type { Run } from '../run.ts';
import type { Step } from '../scenario/action-schema.ts';
import { type Beat, beatsOf, planBeats } from './beats.ts';
import type { ChoiceSeen, MeasuredKey } from './pool.ts';
import { labelOf } from './shelf.ts';
import type { EvictionWatch, Observation, WatchListener } from './watch.ts';

export interface ToldEviction {
  beats: { beat: Beat; atMs: number }[];
  /** With the victim still there. */
  before: Observation;
  choice: ChoiceSeen;
  /** The keys that went straight after it, because one was not enough. Only the first few are named. */
  further: { count: number; keys: string[] };
  /** The command that had to wait for it, such as `GET apple`. */
  nextCommand: string | undefined;
}

/** What came of one key that was added. It is filled in as the run goes, so each part has its time. */
export interface Story {
  atMs: number;
  untilMs: number;
  /** Undefined for a server's first eviction, which is told though nobody asked for it. */
  key: string | undefined;
  node?: string;
  /** Just after the key was stored or refused. */
  answered?: { observation: Observation; isRefused: boolean; untilMs: number };
  eviction?: ToldEviction;
}

const STORIES_KEPT = 100;
/** A key whose sender has been killed or frozen never arrives. */
const LONGEST_TRIP_MS = 3000;
/** How long it is said that a key simply fitted. An eviction in that time is told too. */
const FITTED_MS = 3000;
/** A script that sends many commands gets a story this often at most. */
const COMMAND_GAP_MS = 500;
const MOST_NAMED = 100;

/** Picks out the few evictions that are told step by step: the one after a key is added by hand, and a run's first. */
export class Stories implements WatchListener {
  readonly track = new Track<Story>(STORIES_KEPT);
  /** The key that an action has sent, until a server answers. */
  private sent: { key: Bytes; story: Story } | undefined;
  /** The story that the next eviction belongs to. */
  private open: Story | undefined;
  /** The eviction whose command has yet to run. */
  private underWay: { eviction: ToldEviction; watch: EvictionWatch } | undefined;
  private planned: Moment[] = [];

  constructor(
    private readonly run: Run,
    private readonly history: History,
    private readonly watches: ReadonlyMap<string, EvictionWatch>,
    private readonly isScanOnShow: () => boolean,
  ) {
    const { world } = run;
    const { names } = history;
    world.requestDone.on((_, { key, isWrite, reply, address }) => {
      if (!isWrite || key !== this.sent?.key) return;
      this.onReply(address && names.ofAddress(address.host, address.port), reply);
    });
    world.operator.answered.on(({ action, node, reply }) => {
      if (this.sent && keyIn(action.run) === this.sent.key) this.onReply(node, reply);
    });
  }

  private get nowMs(): number {
    return nsToMs(this.run.nowNs);
  }

  /** Any action ends the story on show, and one that sends a key begins the next. */
  onAction(step: Step): void {
    const { nowMs, track } = this;
    const { last } = track;
    // With no other client about, this is the next command that an added key has been waiting for.
    if ('run' in step && this.open?.untilMs === Infinity && !/^(config|flush)/i.test(step.run)) return;
    if (last) last.untilMs = Math.min(last.untilMs, nowMs);
    for (const moment of this.planned.splice(0)) this.history.moments.endEarly(moment, nowMs);
    this.open = this.sent = undefined;
    const isAddition = 'load' in step && step.requests === 1 && step.writes === 1 && step.key !== undefined;
    const isCommand = 'run' in step && nowMs - (last?.atMs ?? -Infinity) >= COMMAND_GAP_MS;
    const key = isAddition ? fromText(step.key as string) : isCommand ? keyIn(step.run) : undefined;
    if (key === undefined) return;
    this.sent = { key, story: { atMs: nowMs, untilMs: nowMs + LONGEST_TRIP_MS, key: labelOf(key) } };
    // Whether a command adds a key shows only once it has run.
    if (isAddition) track.add(this.sent.story);
  }

  onCommand(watch: EvictionWatch, args: readonly Bytes[]): void {
    const { underWay, sent } = this;
    if (underWay?.watch === watch) this.underWay = undefined;
    this.stopWaiting(watch);
    if (sent && args[1] === sent.key && watch.shelf.newestKey === sent.key && !/^get$/i.test(args[0]))
      this.answer(sent.story, watch, false);
  }

  onEvicting(watch: EvictionWatch, victim: MeasuredKey, describe: () => ChoiceSeen): void {
    const { nowMs, underWay, open, track } = this;
    if (underWay?.watch === watch && underWay.eviction.before.atMs === nowMs) {
      const { further, choice } = underWay.eviction;
      if (choice.missed?.key === victim.key) choice.missed = undefined;
      if (further.count++ < MOST_NAMED) further.keys.push(victim.key);
    } else if (open?.node === watch.name && nowMs < open.untilMs) {
      this.open = undefined;
      open.untilMs = Infinity;
      this.tell(open, watch, describe());
    } else if (nowMs >= 0 && !track.last && watch.evictedCount === 0 && !this.isScanOnShow()) {
      const story = { atMs: nowMs, untilMs: Infinity, key: undefined, node: watch.name };
      track.add(story);
      story.untilMs = this.tell(story, watch, describe());
    }
  }

  onObserved(watch: EvictionWatch, { contents }: Observation): void {
    if (!contents?.census.isOverLimit) this.stopWaiting(watch);
  }

  /** A server can come back under its limit with no eviction, as when a key expires or a buffer shrinks. */
  private stopWaiting(watch: EvictionWatch): void {
    const { open } = this;
    if (open?.node === watch.name && open.untilMs === Infinity) open.untilMs = this.nowMs;
  }

  /** A key that was stored has had its answer by now, unless its server is not watched. */
  private onReply(node: string | undefined, reply: Reply | undefined): void {
    const { story } = this.sent as { story: Story };
    const watch = this.watches.get(node ?? '');
    if (watch && reply instanceof ReplyError && reply.code === 'OOM') return this.answer(story, watch, true);
    story.untilMs = this.nowMs;
    this.sent = undefined;
  }

  private answer(story: Story, watch: EvictionWatch, isRefused: boolean): void {
    const { nowMs, track } = this;
    const observation = watch.observe();
    const census = observation.contents?.census;
    const hasFitted = !isRefused && !census?.isOverLimit;
    this.sent = undefined;
    if (track.last !== story) {
      if (hasFitted) return;
      track.add(Object.assign(story, { atMs: nowMs }));
    }
    this.planned = planBeats(this.history.moments, nowMs, 1);
    story.node = watch.name;
    story.answered = { observation, isRefused, untilMs: this.planned[0].untilMs };
    story.untilMs = hasFitted ? nowMs + FITTED_MS : Infinity;
    if (!isRefused && !census?.isOutOfMemory) this.open = story;
  }

  /** Returns when the last beat ends. */
  private tell(story: Story, watch: EvictionWatch, choice: ChoiceSeen): number {
    const beats = beatsOf(choice);
    const fromMs = Math.max(this.nowMs, story.answered?.untilMs ?? -Infinity);
    const before = watch.look();
    const moments = planBeats(this.history.moments, fromMs, beats.length);
    this.planned.push(...moments);
    story.eviction = {
      beats: beats.map((beat, index) => ({ beat, atMs: moments[index].atMs })),
      before,
      choice,
      further: { count: 0, keys: [] },
      nextCommand: watch.waitingCommand,
    };
    this.underWay = { eviction: story.eviction, watch };
    return moments[beats.length - 1].untilMs;
  }
}

function keyIn(command: string): Bytes | undefined {
  return splitWords(fromText(command))?.[1];
}
