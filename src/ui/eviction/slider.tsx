import { type ReactElement, useEffect, useRef, useState } from 'react';

interface SliderProps {
  label: string;
  range: [min: number, max: number];
  value: number;
  format: (value: number) => string;
  isDisabled: boolean;
  onCommit: (value: number) => Promise<unknown>;
}

/** It acts when it is let go, and not at every step of a drag. Then it shows what the server has, whatever was asked. */
export function Slider({
  label,
  range: [min, max],
  value,
  format,
  isDisabled,
  onCommit,
}: SliderProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState<number>();
  const shown = draft ?? value;
  useEffect(() => {
    const element = input.current;
    const commit = (): void => {
      const asked = Number(element?.value);
      void onCommit(asked).then(() => setDraft((latest) => (latest === asked ? undefined : latest)));
    };
    element?.addEventListener('change', commit);
    return () => element?.removeEventListener('change', commit);
  }, [onCommit]);
  return (
    <label>
      <span>
        <code>{label}</code> <b>{format(shown)}</b>
      </span>
      <input
        ref={input}
        type="range"
        min={min}
        max={max}
        value={shown}
        disabled={isDisabled}
        aria-label={label}
        aria-valuetext={format(shown)}
        onChange={({ target }) => setDraft(Number(target.value))}
        onBlur={() => setDraft(undefined)}
      />
    </label>
  );
}
