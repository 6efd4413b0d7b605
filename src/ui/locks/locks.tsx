import type { ReactElement } from 'react';
import type { LockOptions } from '../../lab/locks/schema.ts';
import type { Scenario } from '../../lab/scenario/schema.ts';
import { formatCount } from '../common/format.ts';
import { useController, useFrame, useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { Lanes } from './lanes.tsx';
import { Program } from './program.tsx';
import { LOCKS_TEXT } from './text.ts';
import './locks.css';

const COUNT_TONES = { overlaps: 'fault', damaged: 'fault', fenced: 'recovery' } as const;
const REDLOCK_MASTERS = 5;

/** Who believes that it holds the lock, against what Redis has and what the store suffers. */
export default function Locks(): ReactElement | null {
  const text = useText(LOCKS_TEXT);
  const story = useProbe('locks', {});
  const state = story?.states.at(-1);
  if (!story || !state) return null;
  return (
    <div className="locks">
      <header>
        <Choice field="kind" label={text.lock} names={text.kinds} />
        <Choice field="fencing" label={text.fencing} names={text.fencings} />
        <dl>
          {(['overlaps', 'damaged', 'fenced'] as const).map((count) => (
            <div key={count} data-tone={state.counts[count] > 0 ? COUNT_TONES[count] : 'plain'}>
              <dt>{text.counts[count]}</dt>
              <dd className="toned">{formatCount(state.counts[count])}</dd>
            </div>
          ))}
        </dl>
      </header>
      <Lanes story={story} />
      <Program story={story} />
    </div>
  );
}

interface ChoiceProps {
  field: 'kind' | 'fencing';
  label: string;
  names: Record<string, string>;
}

/** Another program means another run, from time 0. */
function Choice({ field, label, names }: ChoiceProps): ReactElement {
  const controller = useController();
  const scenario = useFrame((frame) => frame.scenario);
  const choose = async (value: string): Promise<void> => {
    await controller.load(withLock(scenario, { ...(scenario.locks as LockOptions), [field]: value }));
    await controller.session.play();
  };
  return (
    <select
      className="field"
      aria-label={label}
      value={scenario.locks?.[field] ?? 'none'}
      onChange={({ target }) => controller.attempt(choose(target.value))}
    >
      {Object.entries(names).map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </select>
  );
}

function withLock(scenario: Scenario, locks: LockOptions): Scenario {
  const isRedlock = locks.kind === 'redlock';
  const changesFamily = isRedlock !== (scenario.locks?.kind === 'redlock');
  const next = { ...scenario, expect: undefined, locks };
  if (!changesFamily) return next;
  const topology = { mode: 'standalone', masters: isRedlock ? REDLOCK_MASTERS : 1 } as const;
  return { version: 1, seed: scenario.seed, topology, locks: { ...locks, wait: undefined } };
}
