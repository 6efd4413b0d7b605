import { type ReactElement, useState } from 'react';
import type { ShardingSetup } from '../../lab/lesson/schema.ts';
import { leastMovedShare, nameOfNode, type ShardNode } from '../../sharding/placement.ts';
import { SCHEME_NAMES } from '../../sharding/schemes.ts';
import { formatCount, formatShare } from '../common/format.ts';
import { Icon } from '../common/icon.tsx';
import { useLab } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { comparisonFor, KEY_COUNT, startComparison, withNodes, withVirtualNodes } from './comparison.ts';
import { SchemePanel } from './scheme-panel.tsx';
import { SHARDING_TEXT } from './text.ts';
import './sharding.css';

const STARTING_COUNTS = [3, 6, 12, 100];
const VIRTUAL_NODE_STEPS = [1, 2, 4, 8, 16, 40, 80, 160];
const WEIGHTS = [1, 2, 3, 4];
const MOST_NODES = 128;

/** Ring vs slots: one change to the nodes drives all three schemes, on the same keys. */
export default function Sharding(): ReactElement {
  const setup = useLab((state) => state.sharding) ?? { nodes: 3 };
  return <Comparer key={JSON.stringify(setup)} setup={setup} />;
}

function Comparer({ setup }: { setup: ShardingSetup }): ReactElement {
  const text = useText(SHARDING_TEXT);
  const [comparison, setComparison] = useState(() => comparisonFor(setup));
  const [chosenId, setChosenId] = useState(0);
  const [cascades, setCascades] = useState(setup.cascade ?? false);
  const { nodes, virtualNodes, schemes, trials, hasChanged } = comparison;
  const before = trials.ring.before.nodes;
  const chosen = nodes.find(({ id }) => id === chosenId) ?? nodes[0];
  const change = (next: ShardNode[]): void => setComparison(withNodes(comparison, next, cascades));
  const nextId = Math.max(...[...nodes, ...before].map(({ id }) => id)) + 1;
  const story = hasChanged
    ? [
        text.changed(before.length, nodes.length, formatShare(leastMovedShare(before, nodes))),
        nodes.length < before.length && text.replicaNote,
      ]
    : [text.opening(formatCount(KEY_COUNT))];
  return (
    <div className="sharding">
      <div className="sharding-controls panel" role="group" aria-label={text.controls}>
        <button
          className="button primary"
          disabled={nodes.length >= MOST_NODES}
          onClick={() => change([...nodes, { id: nextId, weight: 1 }])}
        >
          {text.add}
        </button>
        <span>
          <select
            className="field"
            aria-label={text.node}
            value={chosen.id}
            onChange={({ target }) => setChosenId(Number(target.value))}
          >
            {nodes.map(({ id }) => (
              <option key={id} value={id}>
                {nameOfNode(id)}
              </option>
            ))}
          </select>
          <button
            className="button"
            disabled={nodes.length === 1}
            onClick={() => change(nodes.filter((node) => node !== chosen))}
          >
            <Icon name="kill" />
            {text.kill(nameOfNode(chosen.id))}
          </button>
          <label>
            {text.weight}
            <select
              className="field"
              value={chosen.weight}
              onChange={({ target }) =>
                change(
                  nodes.map((node) => (node === chosen ? { ...node, weight: Number(target.value) } : node)),
                )
              }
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
            value={VIRTUAL_NODE_STEPS.findIndex((step) => step >= virtualNodes)}
            aria-valuetext={String(virtualNodes)}
            onChange={({ target }) =>
              setComparison(withVirtualNodes(comparison, VIRTUAL_NODE_STEPS[target.valueAsNumber]))
            }
          />
          <b aria-hidden="true">{virtualNodes}</b>
        </label>
        <label>
          <input type="checkbox" checked={cascades} onChange={({ target }) => setCascades(target.checked)} />
          {text.cascade}
        </label>
        <select
          className="field"
          aria-label={text.startWith}
          value=""
          onChange={({ target }) =>
            setComparison(startComparison(Number(target.value), virtualNodes, schemes))
          }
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
        {story.filter(Boolean).join(' ')}
      </p>
    </div>
  );
}
