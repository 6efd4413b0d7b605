import type { Frame, Kept } from '../../worker/frame.ts';
import { randomId } from '../../worker/random-id.ts';
import type { LabController } from '../state/controller.ts';
import type { LabState } from '../state/lab-state.ts';
import { fingerprint } from './fingerprint.ts';
import { actionCountOf, changeBetween, type Preset, type RunHead } from './run-log.ts';
import { runHasWork, type SavedLab } from './saved-lab.ts';

export function originPrint({ scenario, text }: Kept): string {
  return fingerprint([scenario, text]);
}

/** Saves the run on the page whenever the user changes it or moves in it. Time that passes by itself is saved on leaving. */
export class RunKeeper {
  private readonly listening = new AbortController();
  private readonly unsubscribe: () => void;

  constructor(
    private readonly controller: LabController,
    private readonly saved: SavedLab,
    private readonly preset: Preset,
    /** The run on the page, if it is the one that the saved head names. */
    private kept?: Kept,
  ) {
    const { signal } = this.listening;
    addEventListener('pagehide', () => this.save(), { signal });
    document.addEventListener('visibilitychange', () => document.hidden && this.save(), { signal });
    this.unsubscribe = controller.store.subscribe((state, before) => {
      const [now, then] = [state, before].map(whatIsSaved);
      if (now.some((each, index) => each !== then[index])) this.save();
    });
    this.save();
  }

  stop(): void {
    this.save();
    this.unsubscribe();
    this.listening.abort();
  }

  private save(): void {
    const { controller, saved, preset } = this;
    const { frame, pendingEdits, pane } = controller.store.getState();
    if (!frame) return;
    const { kept, endMs, playback } = frame;
    const last = saved.version.run;
    const isSameRun = last?.runId === kept.id;
    if (last && !isSameRun && runHasWork(last))
      saved.setAside({ ...saved.version, run: { ...last, pendingEdits: [] } });
    const base = isSameRun && this.kept ? last : undefined;
    const change = changeBetween(base && this.kept, kept);
    const head: RunHead = {
      runId: kept.id,
      changeId: base && !change ? base.changeId : randomId(),
      preset,
      title: kept.scenario.title,
      isOwnScenario: base && !change?.origin ? base.isOwnScenario : originPrint(kept) !== preset.origin,
      actionCount: base && !change ? base.actionCount : actionCountOf(kept),
      show: controller.shown(),
      pane,
      endMs,
      isPlaying: playback.state === 'playing',
      pendingEdits,
    };
    this.kept = kept;
    saved.setRun(head, change && { parent: base?.changeId, ...change });
  }
}

function whatIsSaved({ frame, pendingEdits, view, pane, selected, hasDetails, beside }: LabState): unknown[] {
  return [frame?.kept, pendingEdits, view, pane, selected, hasDetails, beside, frame && restingAt(frame)];
}

function restingAt({ playback, nowMs }: Frame): number | undefined {
  return playback.state === 'playing' ? undefined : nowMs;
}
