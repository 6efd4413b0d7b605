import type { ReactElement, SubmitEvent } from 'react';
import { randomId } from '../../worker/random-id.ts';
import type { LabController } from '../state/controller.ts';
import { useController, useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { ACTION_TEXT } from './text.ts';

/** The journal follows one key, so another takes a replay. It is the same run, as watching changes nothing. */
function watch(controller: LabController, key: string | undefined): void {
  const { run } = controller;
  if (!run) return;
  const { scenario, recording } = run.kept;
  const kept = {
    ...run.kept,
    id: randomId(),
    scenario: { ...scenario, watch: key },
    recording: { ...recording, watch: key },
  };
  controller.attempt(controller.restore({ ...run, kept, endMs: controller.store.getState().frame?.endMs }));
}

/** Chooses the key whose value the cards show. Left blank, the lab chooses. */
export function WatchSetting({ onDone }: { onDone: () => void }): ReactElement {
  const text = useText(ACTION_TEXT);
  const controller = useController();
  const watched = useProbe('watchedKey', {});
  const submit = (event: SubmitEvent<HTMLFormElement>): void => {
    event.preventDefault();
    onDone();
    watch(controller, (new FormData(event.currentTarget).get('key') as string).trim() || undefined);
  };
  return (
    <form className="offer-group watch-setting" onSubmit={submit}>
      <label>
        {text.watchedKey}
        <input
          className="field"
          name="key"
          placeholder={watched ? watched.key : 'key:1'}
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
        />
      </label>
      <button className="button">{text.watch}</button>
    </form>
  );
}
