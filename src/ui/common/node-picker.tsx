import { memo, type ReactElement } from 'react';
import { useShallow } from 'zustand/shallow';
import type { MemberState } from '../../lab/history/member-state.ts';
import { useController, useFrame, useLab, useTarget } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';

const TEXT = defineText({ en: { node: 'Node' }, zh: { node: '节点' } });

type Test = (member: MemberState) => boolean;

/** The selected member if it suits a view, or else the first that does. With none selected, one that is `preferred` goes first. */
export function usePicked(suits: Test, isPreferred?: Test): MemberState | undefined {
  const target = useTarget();
  return useLab(({ frame, selected }) => {
    const suitable = frame?.members.filter(suits) ?? [];
    const preferred = selected === undefined && isPreferred ? suitable.find(isPreferred) : undefined;
    return preferred ?? (suits(target) ? target : suitable[0]);
  });
}

/** Changes the selection from a view that has no stage to click on. */
export function NodePicker({ suits, shown }: { suits: Test; shown: string }): ReactElement {
  const text = useText(TEXT);
  const { store } = useController();
  const names = useFrame(useShallow(({ members }) => members.filter(suits).map(({ name }) => name)));
  return (
    <select
      className="field"
      aria-label={text.node}
      value={shown}
      onChange={({ target }) => store.setState({ selected: target.value })}
    >
      <Options names={names} />
    </select>
  );
}

/** A cluster may have a thousand, and they seldom change. */
const Options = memo(function Options({ names }: { names: string[] }) {
  return names.map((name) => <option key={name}>{name}</option>);
});
