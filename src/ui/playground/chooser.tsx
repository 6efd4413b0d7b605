import { type ReactElement, useState } from 'react';
import type { Counts } from '../../lab/scenario/roster.ts';
import type { Step } from '../../lab/scenario/action-schema.ts';
import type { Mode, ScenarioInput } from '../../lab/scenario/schema.ts';
import { playgroundOf } from '../../lessons/presets.ts';
import { DEFAULT_ENGINE } from '../../shared/engines.ts';
import { useHasDetails } from '../app/details-switch.tsx';
import { deployedModeOf } from '../build/deployment.ts';
import { Dialog } from '../common/dialog.tsx';
import { EnginePicker } from '../common/engine-picker.tsx';
import { Popup } from '../common/popup.tsx';
import { useTypist } from '../console/typist.ts';
import { holdsImportedData } from '../deployment/imported-data.ts';
import { useRerun } from '../picture/use-rerun.ts';
import { useController, useFrame } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';
import { NextStep } from './next-step.tsx';

const TEXT = defineText({
  en: {
    title: 'Set-up',
    mode: 'Topology',
    engine: 'Server version. What you have done is played again on the one that you choose.',
    standalone: 'One server',
    replication: 'Replication',
    sentinel: 'Sentinel',
    cluster: 'Cluster',
    masters: 'Masters',
    replicas: 'Replicas each',
    sentinels: 'Sentinels',
    spares: 'Spares',
    traffic: 'Traffic',
    rebuildTitle: 'Start a new deployment?',
    rebuildWarning:
      'A new topology starts with empty servers. The keys and the run that you have now are dropped. To keep them, cancel and save the run under Share.',
    rebuild: 'Drop the keys and start',
    try: 'Try',
    examples: 'Examples',
  },
  zh: {
    title: '部署',
    mode: '拓扑',
    engine: '服务器版本。你做过的操作会在所选版本上重放一遍。',
    standalone: '单机',
    replication: '主从复制',
    sentinel: '哨兵',
    cluster: '集群',
    masters: '主节点',
    replicas: '每主从节点',
    sentinels: '哨兵',
    spares: '备用',
    traffic: '流量',
    rebuildTitle: '要开始新的部署吗？',
    rebuildWarning:
      '新的拓扑从空服务器开始，现有的 key 和本次运行都会丢弃。如需保留，请取消，并在“分享”中保存本次运行。',
    rebuild: '丢弃并重新开始',
    try: '试试',
    examples: '示例',
  },
});

type Count = Exclude<keyof Counts, 'quorum'>;

const CHOICES: Record<Mode, Partial<Record<Count, number[]>>> = {
  standalone: {},
  replication: { replicas: [1, 2, 3, 4, 5] },
  sentinel: { replicas: [1, 2, 3, 4, 5], sentinels: [1, 2, 3, 4, 5, 7] },
  cluster: { masters: [3, 4, 5, 6, 10, 15, 30, 50], replicas: [0, 1, 2], spares: [0, 1, 2, 3] },
};

const USUAL: Record<Mode, Partial<Counts>> = {
  standalone: {},
  replication: { replicas: 2 },
  sentinel: { replicas: 2, sentinels: 3 },
  cluster: { masters: 3, replicas: 1, spares: 0 },
};

const SUGGESTIONS: Record<Mode, string[]> = {
  standalone: [
    'SET greeting hello EX 60',
    'TTL greeting',
    'ZADD scores 10 ada 7 bob',
    'ZRANGE scores 0 -1 WITHSCORES',
    'help',
  ],
  replication: [
    'SET greeting hello',
    'WAIT 1 100',
    'ROLE',
    'redis-cli -h r1 GET greeting',
    'redis-cli -h r1 SET a 1',
  ],
  sentinel: [
    'INFO replication',
    'redis-cli -h s1 SENTINEL ckquorum mymaster',
    'redis-cli -h s1 SENTINEL failover mymaster',
  ],
  cluster: [
    'SET foo bar',
    'MGET foo bar',
    'MSET {u1}:name Ada {u1}:city Rome',
    'CLUSTER NODES',
    'redis-cli --cluster check m1',
  ],
};

function isAbout(step: Step, client: string): boolean {
  return ('load' in step && step.load === client) || ('remove' in step && step.remove === client);
}

/** Picks a ready-made deployment, and offers a few lines to start with. Without the details, all but the engine are in a menu beneath the next step. */
export function Chooser(): ReactElement {
  const text = useText(TEXT);
  const controller = useController();
  const typist = useTypist();
  const { topology } = useFrame((frame) => frame.scenario);
  const { mode, engine = DEFAULT_ENGINE } = topology;
  const rerun = useRerun();
  const counts = { ...USUAL[mode], ...topology };
  const choices = Object.entries(CHOICES[mode]) as [Count, number[]][];
  const chosen = Object.fromEntries(choices.map(([count]) => [count, counts[count]]));
  const [{ name: shop = 'shop', ...traffic }] = playgroundOf(mode, {}, true).load ?? [];
  const hasTraffic = useFrame(({ members }) => members.some(({ name }) => name === shop));
  const hasWork = useFrame(
    ({ kept: { recording } }) =>
      holdsImportedData(recording) || (recording.steps ?? []).some((step) => !isAbout(step, String(shop))),
  );
  // Once nodes have been added by hand, it is none of the ready-made ones.
  const isBuilt = useFrame(({ kept }) => kept.recording.steps?.some((step) => 'add' in step) ?? false);
  const suggestions = useFrame((frame) => {
    const deployed = deployedModeOf(frame);
    const hasReplica = frame.members.some(({ name }) => name === 'r1');
    return SUGGESTIONS[deployed === 'standalone' && hasReplica ? 'replication' : deployed];
  });
  const hasDetails = useHasDetails();
  const [wanted, setWanted] = useState<ScenarioInput>();
  const start = (wantedMode: Mode, wantedCounts: Partial<Counts>): void => {
    const scenario = playgroundOf(wantedMode, wantedCounts, hasTraffic, engine);
    if (hasWork) setWanted(scenario);
    else controller.attempt(controller.open(scenario));
  };
  const enginePicker = (
    <EnginePicker
      engine={engine}
      label={text.engine}
      onChoose={(chosenEngine) => void rerun({ topology: { engine: chosenEngine } })}
    />
  );
  const type = (line: string): void => {
    controller.store.setState({ pane: 'console' });
    typist.submit([line]);
  };
  const options = (onChosen?: () => void): ReactElement => (
    <div className="chooser-options">
      <div role="group" aria-label={text.mode}>
        {(Object.keys(CHOICES) as Mode[]).map((each) => (
          <button
            key={each}
            className="button"
            aria-pressed={each === mode && !isBuilt}
            onClick={() => (each !== mode || isBuilt) && start(each, USUAL[each])}
          >
            {text[each]}
          </button>
        ))}
      </div>
      <div className="chooser-counts">
        {hasDetails && enginePicker}
        {!isBuilt &&
          choices.map(([count, values]) => (
            <label key={count}>
              {text[count]}
              <select
                className="field"
                value={[counts[count]].flat()[0]}
                onChange={({ target }) => start(mode, { ...chosen, [count]: Number(target.value) })}
              >
                {[...new Set([...values, counts[count]].flat())].map((value) => (
                  <option key={value}>{value}</option>
                ))}
              </select>
            </label>
          ))}
        <label>
          <input
            type="checkbox"
            checked={hasTraffic}
            onChange={({ target }) =>
              controller.act(target.checked ? { load: shop, ...traffic } : { remove: shop })
            }
          />
          {text.traffic}
        </label>
      </div>
      <div className="chooser-suggestions" role="group" aria-label={text.try}>
        <span className="muted">{text.try}</span>
        {suggestions.map((line) => (
          <button key={line} onClick={() => (onChosen?.(), type(line))}>
            <code>{line}</code>
          </button>
        ))}
      </div>
    </div>
  );
  return (
    <section className="chooser panel" aria-label={text.title}>
      {hasDetails ? (
        options()
      ) : (
        <NextStep>
          {enginePicker}
          <Popup label={text.examples}>{options}</Popup>
        </NextStep>
      )}
      {wanted && (
        <Dialog
          title={text.rebuildTitle}
          submitLabel={text.rebuild}
          onSubmit={() => controller.open(wanted)}
          onClose={() => setWanted(undefined)}
        >
          <p>{text.rebuildWarning}</p>
        </Dialog>
      )}
    </section>
  );
}
