import { type ReactElement, useState } from 'react';
import type { Variant } from '../../lab/scenario/variants.ts';
import type { Change } from '../../lab/what-if/change.ts';
import { WHAT_IF } from '../../shared/variants.ts';
import { formatStep } from '../common/format.ts';
import { useProbe } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';
import { useWording } from './use-wording.ts';

const TEXT = defineText({
  en: {
    inPlaceOf: (value: string) => `, in place of ${value}`,
    inThisRun: (clause: string) => `In this run, ${clause}.`,
    yours: 'Your what-if',
    and: ', and ',
  },
  zh: {
    inPlaceOf: (value) => `，原为 ${value}`,
    inThisRun: (clause) => `在本次运行中，${clause}。`,
    yours: '你的假设',
    and: '，并且',
  },
});

/** Changes that suit this run, each a click away. */
export function Suggestions({ onChoose }: { onChoose: (change: Change) => void }): ReactElement {
  const text = useText(TEXT);
  const { changed, original, about } = useWording();
  // They must not move under the pointer as the run plays on, so the first answer stands.
  const answer = useProbe('suggestions', {});
  const [suggestions, setSuggestions] = useState(answer);
  if (answer && !suggestions) setSuggestions(answer);
  return (
    <div className="what-if-choices">
      {suggestions?.map(({ change, difference }) => (
        <button key={JSON.stringify(change)} type="button" onClick={() => onChoose(change)}>
          <b>…{changed(difference)}?</b> <span>{about(difference)}</span>{' '}
          <span className="muted">
            {'setting' in difference ? (
              <>
                <code>{`${difference.setting.split('.').at(-1)} ${formatStep(difference.to)}`}</code>
                {difference.from !== undefined && text.inPlaceOf(formatStep(difference.from))}
              </>
            ) : (
              text.inThisRun(original(difference) ?? '')
            )}
          </span>
        </button>
      ))}
    </div>
  );
}

interface VariantsProps {
  variants: readonly Variant[];
  shown: string | undefined;
  onChoose: (name: string) => void;
}

/** The scenario's variants, any of which can stand beside the run. */
export function Variants({ variants, shown, onChoose }: VariantsProps): ReactElement {
  return (
    <div className="what-if-choices">
      {variants.map(({ name }) => (
        <button key={name} type="button" aria-pressed={name === shown} onClick={() => onChoose(name)}>
          <VariantLabel name={name} />
        </button>
      ))}
    </div>
  );
}

function VariantLabel({ name }: { name: string }): ReactElement {
  const text = useText(TEXT);
  const { changed } = useWording();
  const differences = useProbe('differences', { name }) ?? [];
  return (
    <>
      <b>{name === WHAT_IF ? text.yours : name}</b>{' '}
      <span className="muted">{differences.map(changed).join(text.and)}</span>
    </>
  );
}
