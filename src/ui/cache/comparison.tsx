import type { ReactElement } from 'react';
import { TableHead } from '../common/table-head.tsx';
import { useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { type FigureName, formatFigure, MAIN_FIGURES, toneOf } from './figures.ts';
import { type Side, useCompare, useSides } from './rivals.ts';
import { CACHE_TEXT } from './text.ts';

/** Every variant at once. */
export function Comparison(): ReactElement {
  const text = useText(CACHE_TEXT);
  const sides = useSides();
  const isUsed = (name: 'degrade' | 'bloom'): boolean => sides.some(({ remedies }) => remedies[name]);
  const names: FigureName[] = [
    ...MAIN_FIGURES,
    isUsed('degrade') ? 'fallbacks' : isUsed('bloom') ? 'falsePositiveRate' : 'busiestShare',
  ];
  return (
    <table className="cache-table">
      <TableHead columns={[text.sinceStart, ...names.map((name) => text.figures[name])]} />
      <tbody>
        {sides.map((side, index) => (
          <Row key={side.variant ?? ''} side={side} names={names} isShown={index === 1} />
        ))}
      </tbody>
    </table>
  );
}

function Row({
  side: { variant, label, price },
  names,
  isShown,
}: {
  side: Side;
  names: FigureName[];
  isShown: boolean;
}): ReactElement {
  const compare = useCompare();
  const total = useProbe('cache', {}, variant)?.total;
  return (
    <tr>
      <th scope="row">
        {variant === undefined ? (
          label
        ) : (
          <button aria-pressed={isShown} onClick={() => compare(variant)}>
            {label}
          </button>
        )}
        <small>{price}</small>
      </th>
      {names.map((name) => (
        <td key={name} data-figure={name} data-tone={toneOf(name, total?.[name])}>
          {formatFigure(name, total?.[name])}
        </td>
      ))}
    </tr>
  );
}
