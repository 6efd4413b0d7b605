import { type ReactElement, useMemo } from 'react';
import type { ShardingSetup } from '../../lab/lesson/schema.ts';
import {
  compare,
  type Experiment,
  experimentFor,
  KEY_COUNT,
  type LastChange,
} from '../../sharding/comparison.ts';
import { nameOfNode } from '../../sharding/placement.ts';
import { SCHEME_NAMES } from '../../sharding/schemes.ts';
import { formatCount, formatShare } from '../common/format.ts';
import { Icon } from '../common/icon.tsx';
import { useLab } from '../state/hooks.ts';
import { useKept } from '../storage/use-kept.ts';
import { useText } from '../text/text.ts';
import { SchemePanel } from './scheme-panel.tsx';
import { SHARDING_TEXT } from './text.ts';
import './sharding.css';

const STARTING_COUNTS = [3, 6, 12, 100];
const VIRTUAL_NODE_STEPS = [1, 2, 4, 8, 16, 40, 80, 160];
const WEIGHTS = [1, 2, 3, 4];
const MOST_NODES = 128;

const OPENING_SETUP: ShardingSetup = { nodes: 3 };

/** What the user has made of one setup. A lesson's next caption brings another. */
interface Choices extends Experiment {
  setup: string;
  chosenId: number;
  cascades: boolean;
}

function useChoices(): [Choices, (changed: Partial<Choices>) => void] {
  const setup = useLab((state) => state.sharding) ?? OPENING_SETUP;
  const [kept, keep] = useKept<Choices | undefined>('sharding.choices', undefined);
  const opening = useMemo(
    () => ({
      ...experimentFor(setup),
      setup: JSON.stringify(setup),
      chosenId: 0,
      cascades: setup.cascade ?? false,
    }),
    [setup],
  );
  const choices = kept?.setup === opening.setup ? kept : opening;
  return [choices, (changed) => keep({ ...choices, ...changed })];
}

function captionOf(change: LastChange | undefined, text: typeof SHARDING_TEXT.en): string {
  if (!change) return text.opening(formatCount(KEY_COUNT));
  const { fromCount, toCount, evenShare, belowEven, shortOfNodes } = change;
  return [
    text.changed(fromCount, toCount, formatShare(evenShare)),
    belowEven.length > 0 && text.belowEven(belowEven.map((name) => text.names[name])),
    shortOfNodes.length > 0 && text.shortOfNodes(shortOfNodes.map((name) => text.names[name])),
    text.dots,
    toCount < fromCount && text.replicaNote,
  ]
    .filter(Boolean)
    .join(' ');
}

/** Ring vs slots: one change to the nodes drives all three schemes, on the same keys. */
export default function Sharding(): ReactElement {
  const text = useText(SHARDING_TEXT);
  const [{ nodeCount, points, changes, chosenId, cascades }, choose] = useChoices();
  const comparison = useMemo(() => compare({ nodeCount, points, changes }), [nodeCount, points, changes]);
  const { nodes, nextId, lastChange } = comparison;
  const chosen = nodes.find(({ id }) => id === chosenId) ?? nodes[0];
  const change = (id: number, weight: number): void =>
    choose({ changes: [...changes, { id, weight, cascades }] });
  return (
    <div className="sharding">
      <div className="sharding-controls panel" role="group" aria-label={text.controls}>
        <button
          className="button primary"
          disabled={nodes.length >= MOST_NODES}
          onClick={() => change(nextId, 1)}
        >
          {text.add}
        </button>
        <span>
          <select
            className="field"
            aria-label={text.node}
            value={chosen.id}
            onChange={({ target }) => choose({ chosenId: Number(target.value) })}
          >
            {nodes.map(({ id }) => (
              <option key={id} value={id}>
                {nameOfNode(id)}
              </option>
            ))}
          </select>
          <button className="button" disabled={nodes.length === 1} onClick={() => change(chosen.id, 0)}>
            <Icon name="kill" />
            {text.kill(nameOfNode(chosen.id))}
          </button>
          <label>
            {text.weight}
            <select
              className="field"
              value={chosen.weight}
              onChange={({ target }) => change(chosen.id, Number(target.value))}
            >
              {WEIGHTS.map((weight) => (
                <option key={weight}>{weight}</option>
              ))}
            </select>
          </label>
        </span>
        <label>
          {text.virtualNodes}
          <input
            type="range"
            max={VIRTUAL_NODE_STEPS.length - 1}
            value={VIRTUAL_NODE_STEPS.findIndex((step) => step >= points)}
            aria-valuetext={String(points)}
            onChange={({ target }) => choose({ points: VIRTUAL_NODE_STEPS[target.valueAsNumber] })}
          />
          <b aria-hidden="true">{points}</b>
        </label>
        <label>
          <input
            type="checkbox"
            checked={cascades}
            onChange={({ target }) => choose({ cascades: target.checked })}
          />
          {text.cascade}
        </label>
        <select
          className="field"
          aria-label={text.startWith}
          value=""
          onChange={({ target }) => choose({ nodeCount: Number(target.value), changes: [] })}
        >
          <option value="" disabled>
            {text.startWith}…
          </option>
          {STARTING_COUNTS.map((count) => (
            <option key={count} value={count}>
              {text.nodes(count)}
            </option>
          ))}
        </select>
      </div>
      <div className="schemes">
        {SCHEME_NAMES.map((name) => (
          <SchemePanel key={name} name={name} comparison={comparison} />
        ))}
      </div>
      <p className="sharding-story panel" role="status">
        {captionOf(lastChange, text)}
      </p>
    </div>
  );
}
