import { EvictionRecorder } from '../lab/probes/eviction.ts';
import type { Summary } from '../lab/report.ts';
import { msToNs, nsToMs } from '../sim/time.ts';
import type { PlainReply } from '../redis/protocol/plain.ts';
import type { Lab, NodeInfo } from '../lab/api.ts';
import { metricsCsv } from '../lab/history/metrics-csv.ts';
import { command, nodesOf, serialiser, timeAfter } from '../lab/lab.ts';
import type { BusTraffic } from '../lab/probes/bus-traffic.ts';
import type { ConsoleStatus } from '../lab/probes/console/screen.ts';
import type { Action } from '../lab/scenario/action-schema.ts';
import { checkAction, checkScenario, checkShow } from '../lab/scenario/check.ts';
import { toLink } from '../lab/scenario/link.ts';
import { InputError, shown } from '../lab/scenario/problems.ts';
import { readScenario } from '../lab/scenario/read.ts';
import type { Scenario, Show } from '../lab/scenario/schema.ts';
import type { Variant } from '../lab/scenario/variants.ts';
import type { LogLine } from '../lab/transcript.ts';
import { advancePolitely, advanceWithin } from './advance.ts';
import type { FramePatch, Playback, Questions, Speed } from './frame.ts';
import { Framer } from './framer.ts';
import { measureBus } from './measure-bus.ts';
import { Player } from './player.ts';
import { waitForReply } from './reply-wait.ts';
import { Rivals } from './rivals.ts';
import { runAside } from './run-aside.ts';
import { Cancelled, Take } from './take.ts';

const REPLAY_REAL_MS_PER_FRAME = 8;

/** A run as it was loaded, and with all that has been done since. */
export interface Kept {
  scenario: Scenario;
  recording: Scenario;
}

type JobKind = NonNullable<Playback['job']>['kind'];

/**
 * One lab as the page drives it. The page asks for each frame, so there is at most one per refresh
 * of its display, and none while nobody looks.
 */
export class Session implements Lab {
  private take: Take | undefined;
  /** A second run of the same recording, for when the past itself is needed and not just its journal. */
  private replay: Take | undefined;
  /** As it was loaded, without what has been done by hand. */
  private scenario: Scenario | undefined;
  private readonly player = new Player();
  private readonly framer = new Framer();
  private readonly rivals = new Rivals();
  private readonly inTurn = serialiser();
  private callCount = 0;
  private revision = 0;
  private job: Playback['job'];
  private isCancelled = false;
  private fault: string | undefined;

  /** Leaves the lab paused at time 0, and says where it asks to be opened. If the scenario is refused, the running lab stays as it was. */
  load(source: unknown, wishes: object = {}): Promise<Show> {
    return this.call(async () => {
      const { show, ...scenario } = await readScenario(source);
      const given = Object.fromEntries(Object.entries(wishes).filter(([, value]) => value !== undefined));
      const wanted = checkShow({ ...show, ...given });
      await this.begin(scenario);
      return wanted;
    });
  }

  kept(): Promise<Kept> {
    return this.call(() => ({
      scenario: this.scenario as Scenario,
      recording: this.current.run.recording(),
    }));
  }

  /** Like `load`, but it remembers which steps were done by hand. */
  restore({ scenario, recording }: Kept): Promise<void> {
    return this.call(async () => {
      await this.begin(checkScenario(recording));
      this.scenario = checkScenario(scenario);
    });
  }

  /** The same scenario from time 0, playing if it was. */
  restart(): Promise<void> {
    return this.call(async () => {
      const wasPlaying = this.player.state === 'playing';
      await this.begin(this.scenario as Scenario);
      if (wasPlaying) this.player.send('play');
    });
  }

  /** Lets that much real time pass, and says what has changed. */
  frame(elapsedRealMs: number, questions: Questions): FramePatch | undefined {
    const { take, player, framer } = this;
    if (!take) return undefined;
    framer.questions = questions;
    if (player.state === 'playing' && this.callCount === 0 && elapsedRealMs > 0) {
      try {
        player.step(take, elapsedRealMs);
      } catch (error) {
        this.noteFault(error);
      }
    }
    const { nowMs } = player;
    // While the past is played, its replay keeps pace a little each frame.
    if (framer.needsRun && this.callCount === 0 && this.replay && this.replay.endMs < nowMs) {
      advanceWithin(this.replay.run, msToNs(nowMs), performance.now() + REPLAY_REAL_MS_PER_FRAME);
    }
    const present = [take, this.replay].find((each) => each?.run.nowNs === msToNs(nowMs));
    const lacksRun = !present && framer.needsRun;
    const isReplayDue = !this.isCancelled && this.fault === undefined && (!this.paceRivals() || lacksRun);
    if (isReplayDue && this.callCount === 0)
      this.call(async () => lacksRun && (await this.takeAtPlayhead())).catch(() => {});
    const playback = { ...player.report, job: this.job, fault: this.fault };
    return framer.patchFor({
      take,
      rivals: this.rivals,
      nowMs,
      playback,
      run: present?.run,
      revision: this.revision,
      isReplayDue,
    });
  }

  /** Changes what runs beside the scenario. New variants catch up, with all that has been done. */
  setVariants(wanted: Variant[]): Promise<void> {
    return this.call(() => {
      const { run } = this.current;
      const { variants } = checkScenario({ ...this.scenario, variants: wanted });
      this.scenario = { ...(this.scenario as Scenario), variants };
      run.scenario = { ...run.scenario, variants };
      this.replay = undefined;
    });
  }

  play(): Promise<void> {
    return this.call(() => this.player.send('play'));
  }

  pause(): Promise<void> {
    return this.call(() => this.player.send('pause'));
  }

  setSpeed(speed: Speed): void {
    if (speed !== 'auto' && !(speed > 0 && Number.isFinite(speed))) {
      throw new InputError([
        { path: [], message: `expected a positive number or auto, but found ${shown(speed)}` },
      ]);
    }
    this.player.setting = speed;
  }

  /** Gives up the replay or the long advance that is under way. */
  cancel(): void {
    this.isCancelled = this.job !== undefined;
  }

  seek(ms: number): Promise<void> {
    return this.call(() => this.moveTo(timeAfter(0, ms)));
  }

  advance(ms: number): Promise<void> {
    return this.call(() => this.moveTo(timeAfter(msToNs(this.player.nowMs), ms)));
  }

  /** Goes to the next piece of news, or a node's next eviction, simulating up to `withinMs` further to find one. */
  seekNextEvent(withinMs: number, evictingNode?: string): Promise<void> {
    return this.call(async () => {
      const { history, run } = this.current;
      const watch = history.recorder(EvictionRecorder).watches.get(evictingNode ?? '');
      const [news, added] = watch
        ? [watch.evictions, watch.added]
        : [history.events.news, history.events.added];
      const limitNs = timeAfter(run.nowNs, withinMs);
      const next = (): number | undefined => news.items[news.countUpTo(this.player.nowMs)]?.atMs;
      const stopListening = added.on(() => run.scheduler.interrupt());
      await this.work('advancing', this.current, limitNs, () => next() !== undefined).finally(stopListening);
      this.player.nowMs = next() ?? this.current.endMs;
    });
  }

  /** Pauses at the moment of a lesson's caption. False, with the playhead unmoved, if the run does not get there. */
  seekCaption(index: number): Promise<boolean> {
    return this.call(async () => {
      const { cues } = this.current;
      this.player.send('pause');
      await this.work('advancing', this.current, cues.deadlineNs, () => index < cues.reached.length);
      this.player.nowMs = cues.reached[index]?.atMs ?? this.player.nowMs;
      return index < cues.reached.length;
    });
  }

  do(action: Action): Promise<void> {
    return this.call(async () => {
      await this.act(action);
    });
  }

  /** Does what was typed in the console, and lets time run for as long as the reply needs. */
  type(action: Action): Promise<ConsoleStatus> {
    return this.call(async () => {
      const take = await this.act(action);
      const isPaused = this.player.state !== 'playing';
      return waitForReply(take, isPaused, (untilNs, isDone) =>
        this.work('advancing', take, untilNs, isDone),
      ).finally(() => (this.player.nowMs = take.endMs));
    });
  }

  command(node: string, args: readonly (string | number)[]): Promise<PlainReply> {
    return this.call(async () => {
      const take = await this.takeAtPlayhead();
      const stopListening = take.run.acting.on(() => this.adopt(take));
      const reply = await command(take.run, node, args).finally(stopListening);
      this.player.nowMs = take.endMs;
      return reply;
    });
  }

  now(): Promise<number> {
    return this.call(() => this.player.nowMs);
  }

  nodes(): Promise<NodeInfo[]> {
    return this.call(async () => nodesOf((await this.takeAtPlayhead()).run));
  }

  logs(): Promise<LogLine[]> {
    return this.call(() => this.current.run.transcript.logs().filter(({ at }) => at <= this.player.nowMs));
  }

  digest(): Promise<string> {
    return this.call(async () => (await this.takeAtPlayhead()).run.digest);
  }

  recording(): Promise<Scenario> {
    return this.call(() => this.current.run.recording());
  }

  measureBus(masters: number): Promise<BusTraffic> {
    return measureBus(this.current.run.scenario, masters);
  }

  runAside(scenario: unknown): Promise<Summary> {
    return runAside(scenario);
  }

  async recordingAsYaml(show?: Show): Promise<string> {
    const { toYaml } = await import('../lab/scenario/write.ts');
    return toYaml({ ...(await this.recording()), show });
  }

  async link(show: Show): Promise<string> {
    return toLink({ ...(await this.recording()), show });
  }

  metricsCsv(): string {
    return metricsCsv(this.current.history);
  }

  private async begin(scenario: Scenario): Promise<void> {
    const take = new Take(scenario);
    await this.work('loading', take, 0);
    this.scenario = scenario;
    this.take = take;
    this.replay = this.fault = undefined;
    this.player.nowMs = 0;
    this.player.send('load');
  }

  private async act(action: Action): Promise<Take> {
    const take = await this.takeAtPlayhead();
    checkAction(action, take.run.cast);
    await this.adopt(take).run.do(action);
    return take;
  }

  private get current(): Take {
    if (!this.take) throw new InputError([{ path: [], message: 'no scenario is loaded' }]);
    return this.take;
  }

  /** Calls run one at a time, and time stands still for them. */
  private call<T>(job: () => T | Promise<T>): Promise<T> {
    this.callCount++;
    return this.inTurn(async () => {
      this.isCancelled = false;
      try {
        const result = await job();
        await this.bringRivals();
        return result;
      } catch (error) {
        if (!(error instanceof InputError || error instanceof Cancelled)) this.noteFault(error);
        throw error;
      } finally {
        this.callCount--;
        this.revision++;
      }
    });
  }

  /** False while a variant that a view asks about is not at the playhead. */
  private paceRivals(): boolean {
    if (this.callCount > 0) return !this.current.run.scenario.variants;
    try {
      this.rivals.follow(this.current, this.framer.variantsAsked);
      return this.rivals.keepPace(msToNs(this.player.nowMs));
    } catch (error) {
      this.noteFault(error);
      return true;
    }
  }

  private async bringRivals(): Promise<void> {
    if (!this.take || this.fault !== undefined) return;
    const playheadNs = msToNs(this.player.nowMs);
    this.rivals.follow(this.take, this.framer.variantsAsked);
    await this.rivals.catchUp(playheadNs, (take) => this.work('replaying', take, playheadNs));
  }

  private async moveTo(targetNs: number): Promise<void> {
    const take = this.current;
    try {
      if (targetNs > take.run.nowNs) await this.work('advancing', take, targetNs);
    } finally {
      this.player.nowMs = Math.min(nsToMs(targetNs), take.endMs);
    }
  }

  private async takeAtPlayhead(): Promise<Take> {
    const playheadNs = msToNs(this.player.nowMs);
    let take = this.current;
    if (take.run.nowNs !== playheadNs) {
      if (!this.replay || this.replay.run.nowNs > playheadNs) this.replay = new Take(take.run.recording());
      take = this.replay;
    }
    await this.work('replaying', take, playheadNs);
    return take;
  }

  /** Acting in the past starts a new future: what was done by hand later is gone, the scenario's steps stay. */
  private adopt(take: Take): Take {
    const planned = new Set(this.scenario?.steps?.map((step) => JSON.stringify(step)));
    if (take !== this.take) take.run.replan((step) => planned.has(JSON.stringify(step)));
    this.replay = undefined;
    return (this.take = take);
  }

  private async work(kind: JobKind, take: Take, untilNs: number, isDone?: () => boolean): Promise<void> {
    const onProgress = (share: number): void => {
      if (this.isCancelled) throw new Cancelled('Cancelled');
      this.job = { kind, share };
    };
    try {
      await advancePolitely(take.run, untilNs, onProgress, isDone);
    } finally {
      this.job = undefined;
    }
  }

  private noteFault(error: unknown): void {
    this.fault = error instanceof Error ? (error.stack ?? error.message) : String(error);
    this.player.send('fault');
  }
}
