import { type ReactElement, use, useMemo, useState } from 'react';
import { compare, type Comparison, type Experiment } from '../../sharding/comparison.ts';
import { MOST_KEYS, NAMED_KEYS } from '../../sharding/keys.ts';
import { nameOfNode, type ShardNode } from '../../sharding/placement.ts';
import { SCHEME_NAMES, type SchemeName } from '../../sharding/schemes.ts';
import { type Lab, labAt } from '../app/labs.ts';
import { Caption } from '../picture/caption.tsx';
import { Legend, type LegendEntry } from '../picture/legend.tsx';
import { PanelContext } from '../picture/part.tsx';
import { PicturePanel } from '../picture/picture-panel.tsx';
import { SizeSlider } from '../picture/size-slider.tsx';
import { useLab } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { ShardingActions } from './actions.tsx';
import { captionOf } from './caption.ts';
import { SchemePanel } from './scheme-panel.tsx';
import { SHARDING_TEXT } from './text.ts';
import { useChoices, withMove } from './use-choices.ts';
import './drawings.css';
import './sharding.css';

const KEY_COUNTS = [NAMED_KEYS.length, 60, 250, 1000, MOST_KEYS];

/** Hash ring and hash slots: one change to the nodes drives all three schemes, on the same keys. */
export default function Sharding(): ReactElement {
  const text = useText(SHARDING_TEXT);
  const title = useText((labAt('ring') as Lab).title);
  const isLesson = useLab((state) => state.sharding !== undefined);
  const hasControls = useLab((state) => !isLesson || state.showsActions);
  const panel = use(PanelContext);
  const schemes = useLab((state) => state.sharding?.schemes) ?? SCHEME_NAMES;
  const shown = schemes.filter((name) => name === (panel ?? name));
  const [choices, choose] = useChoices();
  const [dragged, setDragged] = useState<Experiment['changes']>();
  const { keyCount, nodeCount, points, typedKey } = choices;
  const changes = dragged ?? choices.changes;
  const comparison = useMemo(
    () => compare({ keyCount, nodeCount, points, changes }),
    [keyCount, nodeCount, points, changes],
  );
  const move = (node: ShardNode, position: number, isFinal: boolean): void => {
    const moved = withMove(choices, node, position);
    setDragged(isFinal ? undefined : moved);
    if (isFinal) choose({ changes: moved, chosenId: node.id });
  };
  const { tone, sentence } = captionOf(comparison, typedKey, text);
  return (
    <div className="sharding">
      <PicturePanel
        label={title}
        actions={hasControls && <ShardingActions choices={choices} choose={choose} comparison={comparison} />}
        caption={!isLesson && !panel && <Caption tone={tone}>{sentence}</Caption>}
        size={
          hasControls && (
            <SizeSlider
              label={text.keys}
              stops={KEY_COUNTS}
              value={keyCount}
              onChange={(count) => choose({ keyCount: count })}
            />
          )
        }
      >
        <div className="schemes" data-count={shown.length}>
          <Headline comparison={comparison} shown={shown} />
          {shown.map((name) => (
            <SchemePanel
              key={name}
              name={name}
              comparison={comparison}
              typedKey={typedKey}
              chosenId={choices.chosenId}
              onChoose={(chosenId) => choose({ chosenId })}
              onMove={move}
            />
          ))}
        </div>
      </PicturePanel>
    </div>
  );
}

/** What has just been done to the nodes, and what the keys' colours mean. */
function Headline({
  comparison,
  shown,
}: {
  comparison: Comparison;
  shown: readonly SchemeName[];
}): ReactElement {
  const text = useText(SHARDING_TEXT);
  const { lastChange, keyCount, nodes, outcomes } = comparison;
  const isNamed = keyCount === NAMED_KEYS.length;
  const mark = isNamed ? <rect x="1" y="1" width="20" height="12" rx="6" fill="currentColor" /> : 'dot';
  const entries: (LegendEntry | false)[] = [
    {
      mark,
      colour: lastChange ? 'var(--line-strong)' : 'color-mix(in srgb, var(--shard-0) 35%, var(--surface))',
      label: lastChange ? text.legend.stays : text.legend.key,
    },
    lastChange !== undefined && { mark, colour: 'var(--fault)', label: text.legend.miss },
    shown.includes('slots') &&
      outcomes.slots.stages[0].carriedCount > 0 && {
        mark,
        colour: 'var(--recovery)',
        label: text.legend.carried,
      },
    comparison.capacity < Infinity && { mark: 'dashes', colour: 'var(--ink)', label: text.legend.limit },
  ];
  return (
    <header>
      <b>
        {lastChange
          ? text.changes[lastChange.kind](nameOfNode(lastChange.id), lastChange.weight)
          : (shown.length === SCHEME_NAMES.length ? text.unchanged : text.shared)(keyCount, nodes.length)}
      </b>
      <Legend entries={entries.filter((entry) => entry !== false)} />
    </header>
  );
}
