import type { ReactElement } from 'react';
import { Popup } from '../common/popup.tsx';
import { useText } from '../text/text.ts';
import { describe, REMEDY_TEXT } from './remedy-text.ts';
import { CACHE_TEXT } from './text.ts';
import { type RemedyName, useCompare, useComparedRuns } from './variants.ts';
import './menus.css';

/** Chooses the run that is drawn beside the scenario: one of its variants, or one of the usual remedies that it lacks. */
export function RemedyMenu({ usual }: { usual: readonly RemedyName[] }): ReactElement {
  const text = useText(CACHE_TEXT);
  const ofRemedies = useText(REMEDY_TEXT);
  const compare = useCompare();
  const [, ...runs] = useComparedRuns();
  const choices = [
    ...runs.map(({ variant = '', label, does }) => ({
      name: variant,
      label,
      does,
      choose: () => compare(variant),
    })),
    ...usual
      .filter((name) => !runs.some(({ variant }) => variant === name))
      .map((name) => {
        const [label, does] = describe(ofRemedies, name);
        return { name, label, does, choose: () => compare(undefined, { [name]: true }) };
      }),
  ];
  // Choosing a variant moves it to the front of the scenario's, so the menu has an order of its own.
  // It follows `usual`, where `bloomOfOneHash` goes with `bloom`, and any other variants come last.
  const placeOf = (name: string): number => {
    const place = usual.findIndex((each) => name.startsWith(each));
    return place < 0 ? usual.length : place;
  };
  const inOrder = choices.toSorted(
    (a, b) => placeOf(a.name) - placeOf(b.name) || a.name.localeCompare(b.name),
  );
  return (
    <Popup label={text.remedy}>
      {(close) => (
        <div className="offer-group cache-menu">
          {inOrder.map(({ name, label, does, choose }) => (
            <button
              key={name}
              aria-label={label}
              aria-pressed={name === runs[0]?.variant}
              onClick={() => (close(), choose())}
            >
              <b>{label}</b>
              <span className="muted">{does}</span>
            </button>
          ))}
        </div>
      )}
    </Popup>
  );
}
