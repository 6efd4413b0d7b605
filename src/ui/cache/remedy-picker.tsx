import type { ReactElement } from 'react';
import { Popup } from '../common/popup.tsx';
import { useText } from '../text/text.ts';
import { REMEDY_TEXT } from './remedy-text.ts';
import {
  bloomOf,
  type ComparedRun,
  falsePositivesInTheory,
  type Remedies,
  REMEDIES_FOR,
  useCompare,
} from './variants.ts';
import { CACHE_TEXT } from './text.ts';

const BLOOM_CHOICES = { bitsPerId: [2, 4, 6, 8, 10, 12, 16, 20], hashes: [1, 2, 3, 4, 5, 7, 10, 14] };

/** Any mix of remedies, to run beside the scenario. They are added to whatever else sets that run apart. */
export function RemedyPicker({ run: { variant, remedies } }: { run: ComparedRun }): ReactElement {
  const text = useText(CACHE_TEXT);
  const ofRemedies = useText(REMEDY_TEXT);
  const compare = useCompare();
  const change = (changes: Remedies): void => compare(variant, { ...remedies, ...changes });
  const bloom = bloomOf(remedies);
  const bloomSettings = (Object.keys(bloom) as (keyof typeof bloom)[]).map((setting) => (
    <label key={setting} className="cache-setting">
      <select
        className="field"
        value={bloom[setting]}
        onChange={({ target }) => change({ bloom: { ...bloom, [setting]: Number(target.value) } })}
      >
        {[...new Set([...BLOOM_CHOICES[setting], bloom[setting]])].map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
      {text[setting]}
    </label>
  ));
  return (
    <Popup label={text.remedies}>
      {() => (
        <div className="cache-picker">
          {(Object.keys(REMEDIES_FOR) as (keyof typeof REMEDIES_FOR)[]).map((group) => (
            <fieldset key={group}>
              <legend>{text.groups[group]}</legend>
              {REMEDIES_FOR[group].map((name) => (
                <label key={name}>
                  <input
                    type="checkbox"
                    checked={Boolean(remedies[name])}
                    onChange={({ target }) => change({ [name]: target.checked })}
                  />
                  <span>{ofRemedies[name][0]}</span>
                  <small className="muted">{ofRemedies[name][1]}</small>
                </label>
              ))}
              {group === 'penetration' && remedies.bloom && (
                <>
                  {bloomSettings}
                  <p className="cache-setting">{text.inTheory(falsePositivesInTheory(remedies))}</p>
                </>
              )}
            </fieldset>
          ))}
        </div>
      )}
    </Popup>
  );
}
