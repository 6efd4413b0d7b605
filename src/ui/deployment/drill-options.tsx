import { type ReactElement, useState } from 'react';
import type { DrillOptions, LossKind } from '../../lab/deployment/drill/report.ts';
import { useText } from '../text/text.ts';
import { useDeployment } from './state.ts';
import { VERDICT_TEXT } from './verdict.text.ts';

function setOptions(options: DrillOptions): void {
  useDeployment.setState(({ drillOptions }) => ({ drillOptions: { ...drillOptions, ...options } }));
}

/** What the drill loses, and the limits that it holds each loss to. */
export function DrillOptionsForm(): ReactElement {
  const text = useText(VERDICT_TEXT);
  const { maxOutageMs, maxLostWrites } = useDeployment((state) => state.drillOptions);
  return (
    <div className="deployment-options">
      <Kinds />
      <Limit
        label={text.maxOutage}
        step="any"
        value={maxOutageMs === undefined ? undefined : maxOutageMs / 1000}
        onChange={(seconds) =>
          setOptions({ maxOutageMs: seconds === undefined ? undefined : seconds * 1000 })
        }
      />
      <Limit
        label={text.maxLost}
        step="1"
        value={maxLostWrites}
        onChange={(count) => setOptions({ maxLostWrites: count })}
      />
    </div>
  );
}

function Kinds(): ReactElement {
  const text = useText(VERDICT_TEXT);
  const kinds = Object.keys(text.kinds) as LossKind[];
  const { lose = kinds } = useDeployment((state) => state.drillOptions);
  const hasZones = useDeployment(({ deployment }) => deployment?.nodes.some(({ zone }) => zone));
  const possible = kinds.filter((kind) => kind !== 'zone' || hasZones);
  const chosen = possible.filter((kind) => lose.includes(kind));
  return (
    <fieldset>
      <legend>{text.lose}</legend>
      {kinds.map((kind) => (
        <label key={kind}>
          <input
            type="checkbox"
            checked={chosen.includes(kind)}
            disabled={!possible.includes(kind) || chosen.join() === kind}
            onChange={({ target }) =>
              setOptions({
                lose: kinds.filter((each) => (each === kind ? target.checked : lose.includes(each))),
              })
            }
          />
          {text.kinds[kind]}
        </label>
      ))}
    </fieldset>
  );
}

interface LimitProps {
  label: string;
  step: string;
  value: number | undefined;
  onChange: (value: number | undefined) => void;
}

/** It takes effect on Enter or on leaving it, so that the drill does not start again with each digit. */
function Limit({ label, step, value, onChange }: LimitProps): ReactElement {
  const text = useText(VERDICT_TEXT);
  const [draft, setDraft] = useState<string>();
  const apply = (input: HTMLInputElement): void => {
    if (draft === undefined || !input.reportValidity()) return;
    setDraft(undefined);
    onChange(draft === '' ? undefined : Number(draft));
  };
  return (
    <label>
      {label}
      <input
        className="field"
        type="number"
        min={0}
        step={step}
        placeholder={text.noLimit}
        value={draft ?? value ?? ''}
        onChange={({ target }) => setDraft(target.value)}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && apply(currentTarget)}
        onBlur={({ target }) => (target.validity.valid ? apply(target) : setDraft(undefined))}
      />
    </label>
  );
}
