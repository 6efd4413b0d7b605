import { type ReactElement, useState } from 'react';
import { NAME_PATTERN } from '../../shared/names.ts';
import { useText } from '../text/text.ts';
import { DEPLOYMENT_TEXT } from './text.ts';

interface NameFieldProps {
  label: string;
  /** It says whose name this is, for those who cannot see the card that it is on. */
  fullLabel: string;
  value: string;
  /** With this, it may be left empty. */
  placeholder?: string;
  taken: readonly string[];
  onChange: (name: string) => void;
}

/** The name of a host or a zone. It takes effect on Enter or on leaving it. */
export function NameField({
  label,
  fullLabel,
  value,
  placeholder,
  taken,
  onChange,
}: NameFieldProps): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const [draft, setDraft] = useState(value);
  const name = draft.trim();
  const isFine = name === value || (name === '' && placeholder !== undefined);
  const problem = isFine
    ? undefined
    : !NAME_PATTERN.test(name)
      ? text.badName
      : taken.includes(name)
        ? text.takenName
        : undefined;
  const apply = (): void => {
    if (!problem && name !== value) onChange(name);
  };
  return (
    <>
      <label>
        <small className="muted">{label}</small>
        <input
          className="field"
          aria-label={fullLabel}
          aria-invalid={problem !== undefined}
          autoCapitalize="off"
          spellCheck={false}
          placeholder={placeholder}
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
          onKeyDown={({ key, currentTarget }) =>
            key === 'Enter' ? currentTarget.blur() : key === 'Escape' && setDraft(value)
          }
          onBlur={apply}
        />
      </label>
      {problem && name !== '' && <small role="alert">{problem}</small>}
    </>
  );
}
