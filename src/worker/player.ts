import { createActor } from 'xstate';
import { msToNs } from '../sim/time.ts';
import { LIMITS } from '../lab/limits.ts';
import { advanceWithin } from './advance.ts';
import type { Playback, Speed } from './frame.ts';
import { autoPace } from './pace.ts';
import { playbackChart, type PlaybackEvent } from './playback-chart.ts';
import type { JournaledRun } from './journaled-run.ts';

/** Simulating for longer than this would hold up the frame. */
const REAL_MS_PER_FRAME = 12;
/** After a hidden tab or a hiccup, it carries on rather than leaping. */
const LONGEST_FRAME_REAL_MS = 100;
const SMOOTHING = 0.15;

/** The playhead. The simulation follows it and never runs ahead. */
export class Player {
  nowMs = 0;
  setting: Speed = 'auto';
  private readonly actor = createActor(playbackChart).start();
  private wantedSpeed = 1;
  /** The share of the wanted speed that recent frames reached. */
  private keptUp = 1;

  get state(): Playback['state'] {
    return this.actor.getSnapshot().value;
  }

  get report(): Omit<Playback, 'job' | 'fault'> {
    const isBehind = this.state === 'playing' && this.keptUp < 0.8;
    const wanted = this.setting === 'auto' ? this.wantedSpeed : this.setting;
    return {
      state: this.state,
      setting: this.setting,
      speed: wanted * (isBehind ? this.keptUp : 1),
      isBehind,
    };
  }

  send(type: PlaybackEvent): void {
    this.actor.send({ type });
    this.keptUp = 1;
    if (type === 'load') this.wantedSpeed = 1;
  }

  /** Moves on by what that much real time is worth. `probes` are those that the open views ask. */
  step(main: JournaledRun, elapsedRealMs: number, probes: ReadonlySet<string>): void {
    const realMs = Math.min(elapsedRealMs, LONGEST_FRAME_REAL_MS);
    const isAuto = this.setting === 'auto';
    const pace =
      this.setting === 'auto'
        ? autoPace(main.history, this.nowMs, probes)
        : { speed: this.setting, untilMs: Infinity };
    const fromMs = this.nowMs;
    const cueMs = (): number => main.cues.nextAfter(fromMs);
    const targetMs = Math.min(fromMs + realMs * pace.speed, pace.untilMs, cueMs(), LIMITS.runMs);
    this.wantedSpeed = pace.speed;
    if (targetMs === LIMITS.runMs) this.send('pause');

    let hasMoment = false;
    const stopListening = main.history.moments.added.on((probe) => {
      if (probe !== undefined && !probes.has(probe)) return;
      hasMoment = isAuto;
      main.run.scheduler.interrupt();
    });
    const isPast = targetMs < main.endMs;
    const isThere =
      isPast ||
      advanceWithin(
        main.run,
        msToNs(targetMs),
        performance.now() + REAL_MS_PER_FRAME,
        () => hasMoment || cueMs() < Infinity,
      );
    stopListening();
    // An instant is never left half done: an action may come next.
    if (!isThere) main.run.tryAdvanceTo(main.run.nowNs);
    this.nowMs = isPast ? targetMs : main.endMs;
    const share =
      isThere || hasMoment || targetMs === fromMs ? 1 : (this.nowMs - fromMs) / (targetMs - fromMs);
    this.keptUp += ((share * realMs) / elapsedRealMs - this.keptUp) * SMOOTHING;
    // A lesson's next caption is there to be read.
    if (cueMs() <= this.nowMs) this.send('pause');
  }
}
