import { type ReactElement, useState } from 'react';
import { Dialog } from '../common/dialog.tsx';
import { formatStep } from '../common/format.ts';
import { useController } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import type { Answers, Offer } from './offers.ts';
import { ACTION_TEXT } from './text.ts';

interface OfferDialogProps {
  offer: Offer;
  targetName: string;
  onClose: () => void;
}

/** Asks for an offer's particulars, and shows the steps that they make. */
export function OfferDialog({ offer, targetName, onClose }: OfferDialogProps): ReactElement {
  const text = useText(ACTION_TEXT);
  const controller = useController();
  const fields = offer.fields ?? [];
  const [values, setValues] = useState(() =>
    Object.fromEntries(fields.map(({ name, initial }) => [name, initial])),
  );
  const filled = Object.entries(values).filter(([, value]) => value !== '' && value !== false);
  const actions = offer.actions(
    Object.fromEntries(filled.map(([name, value]) => [name, String(value).trim()])) as Answers,
  );
  const apply = async (): Promise<void> => {
    for (const action of actions) await controller.drawn(controller.session.do(action));
  };
  return (
    <Dialog
      title={`${targetName}: ${text[offer.label].replace('…', '')}`}
      submitLabel={text.apply}
      onSubmit={apply}
      onClose={onClose}
    >
      {fields.map(({ name, placeholder }) => {
        const value = values[name];
        const set = (next: string | boolean): void => setValues({ ...values, [name]: next });
        return typeof value === 'boolean' ? (
          <label key={name}>
            <input type="checkbox" checked={value} onChange={({ target }) => set(target.checked)} />{' '}
            {text.fields[name]}
          </label>
        ) : (
          <label key={name} className="offer-field">
            {text.fields[name]}
            <input
              className="field"
              value={value}
              placeholder={placeholder}
              spellCheck={false}
              onChange={({ target }) => set(target.value)}
            />
          </label>
        );
      })}
      <p className="offer-steps">
        <span className="muted">{text.asStep}</span>
        {actions.map((action, index) => (
          <code key={index}>{formatStep(action)}</code>
        ))}
      </p>
    </Dialog>
  );
}
