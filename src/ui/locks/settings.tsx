import type { ReactElement } from 'react';
import type { LockStory } from '../../lab/probes/locks.ts';
import { formatDuration } from '../common/format.ts';
import type { LabController } from '../state/controller.ts';
import { useController } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { type LockChanges, withFewerMasters, withLock } from './change-lock.ts';
import { LOCKS_TEXT } from './text.ts';

/** Replays the run up to the playhead under the new settings, so that they meet all that has been done. */
async function changeLock(controller: LabController, changes: LockChanges): Promise<void> {
  const { run } = controller;
  if (!run) return;
  const { scenario, recording } = run.kept;
  const kept = {
    ...run.kept,
    scenario: withLock(scenario, changes),
    recording: withLock(recording, changes),
  };
  const replay = (): Promise<void> => controller.restore({ ...run, kept });
  if (scenario.locks?.kind !== 'redlock' || kept.scenario.locks?.kind === 'redlock') return replay();
  const fewer = {
    ...kept,
    scenario: withFewerMasters(kept.scenario),
    recording: withFewerMasters(kept.recording),
  };
  // It is refused if a step names one of the other masters, and then they stay.
  return controller.restore({ ...run, kept: fewer }).catch(replay);
}

export function LockChoices({ story: { settings, fencesReads } }: { story: LockStory }): ReactElement {
  const text = useText(LOCKS_TEXT);
  const controller = useController();
  const change = (changes: LockChanges): void => controller.attempt(changeLock(controller, changes));
  const choices = [
    ['kind', text.lock, text.kinds],
    ['fencing', text.fencing, text.fencings],
  ] as const;
  return (
    <>
      {choices.map(([field, label, names]) => (
        <select
          key={field}
          className="field"
          aria-label={label}
          value={settings[field]}
          onChange={({ target }) => change({ [field]: target.value })}
        >
          {Object.entries(names).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      ))}
      {settings.fencing !== 'none' && (
        <label>
          <input
            type="checkbox"
            checked={fencesReads}
            onChange={({ target }) => change({ fenceReads: target.checked })}
          />{' '}
          {text.fenceReads}
        </label>
      )}
    </>
  );
}

/** The settings that only a scenario can change. */
export function OtherSettings({ story: { settings, lockShard } }: { story: LockStory }): ReactElement {
  const text = useText(LOCKS_TEXT);
  const times = (['leaseMs', 'workMs', 'restMs', 'retryMs', 'timeoutMs'] as const).map(
    (name) => `${text.times[name]} ${formatDuration(settings[name])}`,
  );
  const parts = [
    ...times,
    settings.replicaCount > 0 && text.waitsFor(settings.replicaCount),
    settings.isNested && text.nested,
    lockShard && text.livesOn(lockShard),
  ];
  return <p className="lock-settings muted">{parts.filter(Boolean).join(' · ')}</p>;
}
