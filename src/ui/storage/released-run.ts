import type { Scenario, Show } from '../../lab/scenario/schema.ts';
import { randomId } from '../../worker/random-id.ts';
import { fingerprint } from './fingerprint.ts';
import { actionCountOf, changeBetween } from './run-log.ts';
import type { SavedLab } from './saved-lab.ts';
import { readTabItem, setTabItem } from './tab-storage.ts';

const KEY = 'redscope.run';

/** Version 0.1.0 kept one run for each tab, whole, in sessionStorage. */
interface ReleasedRun {
  url: string;
  run: { kept: { scenario: Scenario; recording: Scenario }; show: Show; isPlaying: boolean };
}

/** Makes such a run this tab's version of the lab at its address. */
export async function migrateReleasedRun(
  labAt: (url: URL, scenario: Scenario) => Promise<SavedLab>,
): Promise<void> {
  const stored = readTabItem<Partial<ReleasedRun> | null>(KEY);
  if (!stored?.url || !stored.run?.kept) return;
  const { show, isPlaying } = stored.run;
  const kept = { id: randomId(), ...stored.run.kept };
  const { title, lesson } = kept.scenario;
  const saved = await labAt(new URL(stored.url), kept.scenario);
  setTabItem(KEY, undefined);
  saved.replaceWith();
  saved.setRun(
    {
      runId: kept.id,
      changeId: randomId(),
      // It did not record whether the scenario was the preset, so it is treated as the user's own.
      preset: { lesson: lesson && fingerprint(lesson) },
      isOwnScenario: true,
      title,
      actionCount: actionCountOf(kept),
      // That version had no picture without its details.
      show: { ...show, details: true },
      isPlaying,
      pendingEdits: [],
    },
    { parent: undefined, ...changeBetween(undefined, kept) },
  );
}
