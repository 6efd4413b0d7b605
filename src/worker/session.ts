import { EvictionRecorder } from '../lab/probes/eviction.ts';
import type { Summary } from '../lab/report.ts';
import { msToNs, nsToMs } from '../sim/time.ts';
import type { PlainReply } from '../redis/protocol/plain.ts';
import type { Lab, NodeInfo } from '../lab/api.ts';
import { metricsCsv } from '../lab/history/metrics-csv.ts';
import { command, nodesOf, timeAfter } from '../lab/lab.ts';
import type { BusTraffic } from '../lab/probes/bus-traffic.ts';
import type { ConsoleStatus } from '../lab/probes/console/screen.ts';
import type { Action } from '../lab/scenario/action-schema.ts';
import { checkAction, checkShow } from '../lab/scenario/check.ts';
import { toLink } from '../lab/scenario/link.ts';
import { refuse, shown } from '../lab/scenario/problems.ts';
import { readScenario } from '../lab/scenario/read.ts';
import type { Scenario, Show } from '../lab/scenario/schema.ts';
import type { Variant } from '../lab/scenario/variants.ts';
import type { LogLine } from '../lab/transcript.ts';
import type { FramePatch, Kept, Questions, Speed } from './frame.ts';
import { Framer } from './framer.ts';
import { Jobs } from './jobs.ts';
import { measureBus } from './measure-bus.ts';
import { Player } from './player.ts';
import { waitForReply } from './reply-wait.ts';
import { Rivals } from './rivals.ts';
import { runAside } from './run-aside.ts';
import { Take } from './take.ts';
import { Takes } from './takes.ts';

/**
 * One lab as the page drives it. The page asks for each frame, so there is at most one per refresh
 * of its display, and none while nobody looks.
 */
export class Session implements Lab {
  private loaded: Takes | undefined;
  private readonly player = new Player();
  private readonly jobs = new Jobs(() => this.player.send('fault'));
  private readonly framer = new Framer();
  private readonly rivals = new Rivals();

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

  /** Replays a run up to that moment, remembering which steps were done by hand. Being one call, it lets no other see it half done. */
  restore({ scenario, recording }: Kept, atMs: number, isPlaying: boolean): Promise<void> {
    return this.call(async () => {
      await this.begin(await readScenario(recording), await readScenario(scenario));
      await this.moveTo(timeAfter(0, atMs));
      if (isPlaying) this.player.send('play');
    });
  }

  /** How far the first scenario has got, while there is no frame to say so. */
  loadedShare(): number | undefined {
    return this.jobs.progress?.share;
  }

  /** The same scenario from time 0, playing if it was. */
  restart(): Promise<void> {
    return this.call(async () => {
      const wasPlaying = this.player.state === 'playing';
      await this.begin(this.takes.scenario);
      if (wasPlaying) this.player.send('play');
    });
  }

  /** Lets that much real time pass, and says what has changed. */
  frame(elapsedRealMs: number, questions: Questions): FramePatch | undefined {
    this.framer.questions = questions;
    const { loaded: takes, player, framer, jobs, rivals } = this;
    if (!takes) return undefined;
    const areRivalsThere = jobs.isIdle
      ? (jobs.guarded(() => this.move(elapsedRealMs)) ?? true)
      : !takes.scenario.variants;
    const present = takes.standingAt(this.playheadNs);
    const lacksRun = !present && framer.needsRun;
    const isReplayDue = !jobs.isCancelled && jobs.fault === undefined && (!areRivalsThere || lacksRun);
    if (isReplayDue && jobs.isIdle)
      this.call(async () => lacksRun && (await this.takeAtPlayhead()), true).catch(() => {});
    const patch = (): FramePatch => {
      const playback = { ...player.report, job: jobs.progress, fault: jobs.fault };
      const shot = {
        take: takes.main,
        scenario: takes.scenario,
        rivals,
        nowMs: player.nowMs,
        playback,
        run: present?.run,
      };
      return framer.patchFor({ ...shot, revision: jobs.finishedCount, isReplayDue });
    };
    // Should a probe throw, the page must still get the frame that says so.
    return jobs.guarded(patch) ?? ((framer.questions = {}), patch());
  }

  /** Changes what runs beside the scenario. New variants catch up, with all that has been done. */
  setVariants(wanted: Variant[]): Promise<void> {
    return this.call(() => this.takes.setVariants(wanted));
  }

  play(): Promise<void> {
    return this.setPlayback('play');
  }

  pause(): Promise<void> {
    return this.setPlayback('pause');
  }

  setSpeed(speed: Speed): void {
    if (speed !== 'auto' && !(speed > 0 && Number.isFinite(speed)))
      refuse(`expected a positive number or auto, but found ${shown(speed)}`);
    this.player.setting = speed;
  }

  /** Gives up the replay or the long advance that is under way. */
  cancel(): void {
    this.jobs.cancel();
  }

  seek(ms: number): Promise<void> {
    return this.call(() => this.moveTo(timeAfter(0, ms)));
  }

  advance(ms: number): Promise<void> {
    return this.call(() => this.moveTo(timeAfter(this.playheadNs, ms)));
  }

  /** Goes to the next piece of news, or a node's next eviction, simulating up to `withinMs` further to find one. */
  seekNextEvent(withinMs: number, evictingNode?: string): Promise<void> {
    return this.call(async () => {
      const { history, run } = this.takes.main;
      const watch = history.recorder(EvictionRecorder).watches.get(evictingNode ?? '');
      const [news, added] = watch
        ? [watch.evictions, watch.added]
        : [history.events.news, history.events.added];
      const limitNs = timeAfter(run.nowNs, withinMs);
      const next = (): number | undefined => news.items[news.countUpTo(this.player.nowMs)]?.atMs;
      const stopListening = added.on(() => run.scheduler.interrupt());
      await this.jobs
        .advance('advancing', this.takes.main, limitNs, () => next() !== undefined)
        .finally(stopListening);
      this.player.nowMs = next() ?? this.takes.main.endMs;
    });
  }

  /** Pauses at the moment of a lesson's caption. False, with the playhead unmoved, if the run does not get there. */
  seekCaption(index: number): Promise<boolean> {
    return this.call(async () => {
      const { cues } = this.takes.main;
      this.player.send('pause');
      await this.jobs.advance(
        'advancing',
        this.takes.main,
        cues.deadlineNs,
        () => index < cues.reached.length,
      );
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
        this.jobs.advance('advancing', take, untilNs, isDone),
      ).finally(() => (this.player.nowMs = take.endMs));
    });
  }

  command(node: string, args: readonly (string | number)[]): Promise<PlainReply> {
    return this.call(async () => {
      const take = await this.takeAtPlayhead();
      const stopListening = take.run.acting.on(() => this.takes.adopt(take));
      return command(take.run, node, args, (untilNs, isDone) =>
        this.jobs.advance('advancing', take, untilNs, isDone).finally(() => (this.player.nowMs = take.endMs)),
      ).finally(stopListening);
    });
  }

  now(): Promise<number> {
    return this.call(() => this.player.nowMs);
  }

  nodes(): Promise<NodeInfo[]> {
    return this.call(async () => nodesOf((await this.takeAtPlayhead()).run));
  }

  logs(): Promise<LogLine[]> {
    return this.call(() => this.takes.main.run.transcript.logs().filter(({ at }) => at <= this.player.nowMs));
  }

  digest(): Promise<string> {
    return this.call(async () => (await this.takeAtPlayhead()).run.digest);
  }

  recording(): Promise<Scenario> {
    return this.call(() => this.takes.main.run.recording());
  }

  measureBus(masters: number): Promise<BusTraffic> {
    return measureBus(this.takes.main.run.scenario, masters);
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
    return metricsCsv(this.takes.main.history);
  }

  /** At once, so that the button answers during a long call, and again in its turn, as that call may be a load. */
  private setPlayback(event: 'play' | 'pause'): Promise<void> {
    this.player.send(event);
    return this.call(() => this.player.send(event));
  }

  private async act(action: Action): Promise<Take> {
    const take = await this.takeAtPlayhead();
    checkAction(action, take.run.inventory);
    await this.takes.adopt(take).run.do(action);
    return take;
  }

  private async moveTo(targetNs: number): Promise<void> {
    const take = this.takes.main;
    try {
      if (targetNs > take.run.nowNs) await this.jobs.advance('advancing', take, targetNs);
    } finally {
      this.player.nowMs = Math.min(nsToMs(targetNs), take.endMs);
    }
  }

  private get takes(): Takes {
    return this.loaded ?? refuse('no scenario is loaded');
  }

  private get playheadNs(): number {
    return msToNs(this.player.nowMs);
  }

  private takeAtPlayhead(): Promise<Take> {
    return this.takes.replayedTo(this.playheadNs);
  }

  private async begin(recording: Scenario, scenario = recording): Promise<void> {
    const take = new Take(recording);
    await this.jobs.advance('loading', take, 0);
    this.loaded = new Takes(this.jobs, take, scenario);
    this.jobs.fault = undefined;
    this.player.nowMs = 0;
    this.player.send('load');
  }

  /** One frame's worth of time. False while a variant that a view asks about is not at the playhead. */
  private move(elapsedRealMs: number): boolean {
    const { takes, player, framer, rivals, jobs } = this;
    if (player.state === 'playing' && elapsedRealMs > 0) player.step(takes.main, elapsedRealMs);
    if (jobs.isCancelled || jobs.fault !== undefined) return true;
    if (framer.needsRun) takes.keepPace(this.playheadNs);
    rivals.follow(takes.main, framer.variantsAsked);
    return rivals.keepPace(this.playheadNs);
  }

  /** Time stands still for a call, and it ends with every variant at the playhead. */
  private call<T>(job: () => T | Promise<T>, givesWay = false): Promise<T> {
    return this.jobs.queue(async () => {
      const result = await job();
      if (!this.loaded || this.jobs.fault !== undefined) return result;
      this.rivals.follow(this.loaded.main, this.framer.variantsAsked);
      await this.rivals.catchUp(this.playheadNs, (take) =>
        this.jobs.advance('replaying', take, this.playheadNs),
      );
      return result;
    }, givesWay);
  }
}
