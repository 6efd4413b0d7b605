import { type ReactElement, use } from 'react';
import { NavigationContext } from '../app/use-navigation.ts';
import { EnginePicker } from '../common/engine-picker.tsx';
import { byName } from '../state/members.ts';
import { useLab } from '../state/hooks.ts';
import { addClient, addMaster, addReplica, addSentinels, shareSlots } from './additions.ts';
import { isCluster, type Move, type Site } from './move.ts';
import { MoveItem } from './move-item.tsx';
import { useIsCliRunning } from './use-is-cli-running.ts';
import { useNewEngine } from './use-new-engine.ts';

/** Two must agree, and one more may fail. */
const SENTINELS_IN_A_SET = 3;

interface BuildMenuProps {
  site: Site;
  onChoose: (move: Move) => void;
  onDraw: () => void;
}

/** What can be added, and how the stage is worked. */
export function BuildMenu({ site, onChoose, onDraw }: BuildMenuProps): ReactElement {
  const { members, text } = site;
  const selected = byName(members).get(useLab((state) => state.selected) ?? '');
  // Only the Playground may turn into a cluster, as any other lab would no longer match its title.
  const isPlayground = use(NavigationContext)?.store.getState().place.page.id === 'playground';
  const hasNoSentinels = !isCluster(site) && members.every(({ role }) => role !== 'sentinel');
  const sharing = shareSlots(site, useIsCliRunning());
  const { engine, choose } = useNewEngine();
  const { add } = text;
  return (
    <div className="build-menu">
      <div>
        <MoveItem label={add.master} shape="master" move={addMaster(site)} onChoose={onChoose} isFirst />
        <MoveItem label={add.replica} shape="replica" move={addReplica(site, selected)} onChoose={onChoose} />
        <MoveItem label={add.sentinel} shape="sentinel" move={addSentinels(site, 1)} onChoose={onChoose} />
        {hasNoSentinels && (
          <MoveItem
            label={add.sentinels}
            shape="sentinel"
            move={addSentinels(site, SENTINELS_IN_A_SET)}
            onChoose={onChoose}
          />
        )}
        <MoveItem label={add.client} shape="client" move={addClient(site, selected)} onChoose={onChoose} />
      </div>
      <div>
        {sharing && <MoveItem label={text.shareSlots} move={sharing} onChoose={onChoose} />}
        {isPlayground && !isCluster(site) && (
          <MoveItem
            label={text.makeCluster}
            move={{ sentence: text.makesCluster, change: { cluster: 'replay' } }}
            onChoose={onChoose}
          />
        )}
        {members.length > 1 && (
          <MoveItem label={text.draw} move={{ sentence: text.drawHint, actions: [] }} onChoose={onDraw} />
        )}
      </div>
      <label className="build-engine">
        {text.newNodesRun}
        <EnginePicker engine={engine} label={text.newNodesRun} onChoose={choose} />
      </label>
      <p>
        {text.dragHelp} <span className="build-keys">{text.keysHelp}</span>
      </p>
    </div>
  );
}
