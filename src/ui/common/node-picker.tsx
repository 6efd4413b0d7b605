import type { ReactElement } from 'react';
import type { MemberState } from '../../lab/history/member-state.ts';
import { useController, useFrame, useTarget } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';

const TEXT = defineText({ en: { node: 'Node' }, zh: { node: '节点' } });

/** The selected member if it suits a view, or else the first that does. */
export function usePicked(suits: (member: MemberState) => boolean): MemberState | undefined {
  const target = useTarget();
  const first = useFrame(({ members }) => members.find(suits));
  return suits(target) ? target : first;
}

/** Changes the selection from a view that has no stage to click on. */
export function NodePicker({
  suits,
  shown,
}: {
  suits: (member: MemberState) => boolean;
  shown: string;
}): ReactElement {
  const text = useText(TEXT);
  const { store } = useController();
  const members = useFrame((frame) => frame.members);
  return (
    <select
      className="field"
      aria-label={text.node}
      value={shown}
      onChange={({ target }) => store.setState({ selected: target.value })}
    >
      {members.filter(suits).map(({ name }) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}
