import type { ReactElement } from 'react';
import type { Change, Comparison } from '../../sharding/comparison.ts';
import { MOST_KEYS } from '../../sharding/keys.ts';
import { nameOfNode } from '../../sharding/placement.ts';
import { Icon } from '../common/icon.tsx';
import { Popup } from '../common/popup.tsx';
import { useText } from '../text/text.ts';
import { SHARDING_TEXT } from './text.ts';
import type { Choices, Choose } from './use-choices.ts';
import '../actions/actions.css';

const STARTING_COUNTS = [3, 6, 12, 100];
const VIRTUAL_NODE_STEPS = [1, 2, 4, 8, 16, 40, 80, 160];
const WEIGHTS = [1, 2, 3, 4];
const MOST_NODES = 128;
const LONGEST_KEY = 200;

interface ActionsProps {
  choices: Choices;
  choose: Choose;
  comparison: Comparison;
}

export function ShardingActions({ choices, choose, comparison }: ActionsProps): ReactElement {
  const text = useText(SHARDING_TEXT);
  const { changes, chosenId, cascades, points, typedKey } = choices;
  const { nodes, nextId } = comparison;
  const chosen = nodes.find(({ id }) => id === chosenId) ?? nodes[0];
  const name = nameOfNode(chosen.id);
  const change = (made: Omit<Change, 'cascades'>): void =>
    choose({ changes: [...changes, { ...made, cascades }] });
  return (
    <>
      <button
        className="button primary"
        disabled={nodes.length >= MOST_NODES}
        onClick={() => change({ id: nextId, weight: 1 })}
      >
        {text.add}
      </button>
      <button
        className="button"
        disabled={nodes.length === 1}
        onClick={() => change({ id: chosen.id, weight: 0 })}
      >
        <Icon name="kill" />
        {text.kill(name)}
      </button>
      <input
        className="field sharding-key"
        aria-label={text.key}
        placeholder={text.typeKey}
        maxLength={LONGEST_KEY}
        autoCapitalize="off"
        spellCheck={false}
        value={typedKey}
        onChange={({ target }) => choose({ typedKey: target.value })}
      />
      <Popup label={text.more}>
        {(close) => (
          <>
            <div className="picture-settings">
              <label>
                {text.virtualNodes(points)}
                <input
                  type="range"
                  max={VIRTUAL_NODE_STEPS.length - 1}
                  value={VIRTUAL_NODE_STEPS.findIndex((step) => step >= points)}
                  aria-valuetext={String(points)}
                  onChange={({ target }) =>
                    choose({
                      points: VIRTUAL_NODE_STEPS[target.valueAsNumber],
                      changes: changes.filter(({ position }) => position === undefined),
                    })
                  }
                />
              </label>
              <label>
                {text.node}
                <select
                  className="field"
                  value={chosen.id}
                  onChange={({ target }) => choose({ chosenId: Number(target.value) })}
                >
                  {nodes.map(({ id }) => (
                    <option key={id} value={id}>
                      {nameOfNode(id)}
                    </option>
                  ))}
                </select>
              </label>
              <label>
                {text.weight(name)}
                <select
                  className="field"
                  value={chosen.weight}
                  onChange={({ target }) => change({ id: chosen.id, weight: Number(target.value) })}
                >
                  {WEIGHTS.map((weight) => (
                    <option key={weight}>{weight}</option>
                  ))}
                </select>
              </label>
              <label>
                {text.cascade}
                <input
                  type="checkbox"
                  checked={cascades}
                  // Among a few keys, chance alone would overload a node.
                  onChange={({ target }) =>
                    choose({ cascades: target.checked, ...(target.checked && { keyCount: MOST_KEYS }) })
                  }
                />
              </label>
            </div>
            <div className="offer-group">
              <button
                disabled={nodes.length === 1}
                onClick={() => (close(), change({ id: chosen.id, weight: 0, isOrderly: true }))}
              >
                {text.remove(name)}
              </button>
              <button
                disabled={changes.length === 0}
                onClick={() => (close(), choose({ changes: changes.slice(0, -1) }))}
              >
                {text.undo}
              </button>
            </div>
            <div className="offer-group">
              {STARTING_COUNTS.map((nodeCount) => (
                <button key={nodeCount} onClick={() => (close(), choose({ nodeCount, changes: [] }))}>
                  {text.startWith(nodeCount)}
                </button>
              ))}
            </div>
          </>
        )}
      </Popup>
    </>
  );
}
