import type { ReactElement } from 'react';
import { ActionButton } from '../actions/action-button.tsx';
import { useController } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { SYNC_TEXT } from './text.ts';
import { useSync } from './use-sync.ts';

const BREAK_MS = { short: 2000, long: 10_000 };

export default function SyncActions(): ReactElement {
  const text = useText(SYNC_TEXT).actions;
  const controller = useController();
  const answer = useSync();
  const canBreak = answer?.master.status === 'up' && answer.replica.status === 'up' && !answer.isCut;
  const breakFor = (ms: number): void => {
    if (!answer) return;
    const [master, replica] = [answer.master.name, answer.replica.name];
    // A connection outlives a cut until `repl-timeout`, so both ends are told to give it up at once.
    controller.act(
      { run: 'CLIENT KILL TYPE master', node: replica },
      { run: 'CLIENT KILL TYPE replica', node: master },
      { cut: [[master], [replica]], for: ms },
    );
  };
  return (
    <>
      <ActionButton
        className="button primary"
        data-tone="fault"
        disabled={!canBreak}
        onClick={() => breakFor(BREAK_MS.short)}
      >
        {text.short}
      </ActionButton>
      <ActionButton className="button" disabled={!canBreak} onClick={() => breakFor(BREAK_MS.long)}>
        {text.long}
      </ActionButton>
    </>
  );
}
