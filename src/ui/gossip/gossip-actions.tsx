import type { ReactElement } from 'react';
import type { MemberState } from '../../lab/history/member-state.ts';
import type { Action } from '../../lab/scenario/action-schema.ts';
import type { Frame } from '../../worker/frame.ts';
import { ActionButton } from '../actions/action-button.tsx';
import { formatDuration } from '../common/format.ts';
import { Popup } from '../common/popup.tsx';
import { stepsSoFar } from '../picture/steps-so-far.ts';
import { useRerun } from '../picture/use-rerun.ts';
import { useController, useFrame } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';

const TEXT = defineText({
  en: {
    meet: 'Tell one node of a newcomer',
    kill: 'Kill a master',
    more: 'More',
    killHalf: 'Kill half the masters',
    cut: 'Cut a master off',
    mend: 'Bring every node back',
    timeout: 'Node timeout',
  },
  zh: {
    meet: '把新节点告诉一个节点',
    kill: '让一个主节点宕机',
    more: '更多',
    killHalf: '让一半主节点宕机',
    cut: '切断一个主节点的网络',
    mend: '恢复所有节点',
    timeout: '节点超时',
  },
});

const TIMEOUTS_MS = [2000, 5000, 15_000];
const DEFAULT_TIMEOUT_MS = 15_000;
/** Among ten masters this one stands opposite the first, and every size of the lab has it. */
const VICTIM_INDEX = 5;

const isServing = ({ status, role, cluster }: MemberState): boolean =>
  status === 'up' && role === 'master' && (cluster?.slots.length ?? 0) > 0;

function victimIn({ members }: Frame): string | undefined {
  const masters = members.filter(isServing);
  return masters.length > 1 ? (masters[VICTIM_INDEX] ?? masters.at(-1)).name : undefined;
}

/** What each button does to the lab as it stands. Nothing, where it cannot be done. */
const PLANS = {
  /** The newcomer sends the MEET, as under redis-cli. The step then holds only the first master's address, which is the same at every size. */
  meet(frame: Frame): Action[] {
    const { members } = frame;
    const contact = members.find(isServing);
    if (!contact) return [];
    // A spare stays one until its MEET is answered, which in a paused lab may be a long while.
    const hasSentMeet = (name: string): boolean =>
      stepsSoFar(frame).some((step) => 'run' in step && step.node === name && /meet/i.test(step.run));
    const spare = members.find(
      ({ name, role, origin, status }) =>
        role === 'spare' && origin.role === 'spare' && status === 'up' && !hasSentMeet(name),
    )?.name;
    let count = 1;
    while (members.some(({ name }) => name === `n${count}`)) count++;
    const meet = { run: `CLUSTER MEET ${contact.address.replace(':', ' ')}`, node: spare ?? `n${count}` };
    return spare ? [meet] : [{ add: meet.node }, meet];
  },
  kill(frame: Frame): Action[] {
    const kill = victimIn(frame);
    return kill ? [{ kill }] : [];
  },
  killHalf({ members }: Frame): Action[] {
    const masters = members.filter(isServing);
    const size = masters[0]?.cluster?.size ?? 0;
    return size > 1 ? masters.slice(Math.floor(size / 2)).map(({ name }) => ({ kill: name })) : [];
  },
  cut(frame: Frame): Action[] {
    const victim = victimIn(frame);
    if (!victim || frame.cuts.length > 0) return [];
    const others = frame.members.filter(({ name, role }) => name !== victim && role !== 'client');
    return [{ cut: [[victim], others.map(({ name }) => name)] }];
  },
  mend({ members, cuts }: Frame): Action[] {
    const revivals = members
      .filter(({ role, status }) => role !== 'client' && status !== 'up')
      .map(({ name, status }) => (status === 'paused' ? { resume: name } : { restart: name }));
    return cuts.length > 0 ? [{ heal: 'all' }, ...revivals] : revivals;
  },
};

type PlanName = keyof typeof PLANS;

function usePlan(name: PlanName): { disabled: boolean; onClick: () => void } {
  const controller = useController();
  return {
    disabled: useFrame((frame) => PLANS[name](frame).length === 0),
    onClick: () => controller.act(...PLANS[name](controller.store.getState().frame as Frame)),
  };
}

export default function GossipActions(): ReactElement {
  const text = useText(TEXT);
  return (
    <>
      <ActionButton className="button primary" {...usePlan('meet')}>
        {text.meet}
      </ActionButton>
      <ActionButton className="button" {...usePlan('kill')}>
        {text.kill}
      </ActionButton>
      <Popup label={text.more}>
        {(close) => (
          <>
            <div className="offer-group">
              {(['killHalf', 'cut', 'mend'] as const).map((name) => (
                <FurtherAction key={name} name={name} onTaken={close} />
              ))}
            </div>
            <TimeoutSetting />
          </>
        )}
      </Popup>
    </>
  );
}

function FurtherAction({ name, onTaken }: { name: PlanName; onTaken: () => void }): ReactElement {
  const { disabled, onClick } = usePlan(name);
  return (
    <button disabled={disabled} onClick={() => (onTaken(), onClick())}>
      {useText(TEXT)[name]}
    </button>
  );
}

/** Heartbeats come more often under a shorter timeout, so all news travels faster. */
function TimeoutSetting(): ReactElement | null {
  const text = useText(TEXT);
  const rerun = useRerun();
  const scenario = useFrame((frame) => frame.scenario);
  const timeoutMs = Number(scenario.topology.config?.['cluster-node-timeout'] ?? DEFAULT_TIMEOUT_MS);
  if (scenario.lesson) return null;
  return (
    <div className="picture-settings">
      <label>
        {text.timeout}
        <select
          className="field"
          value={timeoutMs}
          onChange={({ target }) =>
            void rerun({ topology: { config: { 'cluster-node-timeout': Number(target.value) } } })
          }
        >
          {[...new Set([...TIMEOUTS_MS, timeoutMs])].map((ms) => (
            <option key={ms} value={ms}>
              {formatDuration(ms)}
            </option>
          ))}
        </select>
      </label>
    </div>
  );
}
