import { type ReactElement, useEffect, useRef, useState } from 'react';
import { formatCount } from '../common/format.ts';
import './picture.css';

interface SizeSliderProps {
  /** What is counted, such as "nodes". */
  label: string;
  /** From the smallest picture to the largest. */
  stops: readonly number[];
  value: number;
  onChange: (value: number) => unknown;
}

/** Grows a picture from a few named things into a crowd. A new size can take a new run, so a drag counts when it ends. */
export function SizeSlider({ label, stops, value, onChange }: SizeSliderProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [wanted, setWanted] = useState<number>();
  useEffect(() => {
    const element = input.current as HTMLInputElement;
    // React's own onChange fires at every step of a drag, and the element's only at its end.
    const commit = (): void => {
      const chosen = stops[element.valueAsNumber];
      const settle = (): void => setWanted((latest) => (latest === chosen ? undefined : latest));
      Promise.resolve(onChange(chosen)).then(settle, settle);
    };
    element.addEventListener('change', commit);
    return () => element.removeEventListener('change', commit);
  }, [stops, onChange]);
  const shown = wanted ?? value;
  return (
    <label className="size-slider">
      <span>
        <b aria-hidden="true">{formatCount(shown)}</b> {label}
      </span>
      <input
        ref={input}
        type="range"
        max={stops.length - 1}
        value={Math.max(
          0,
          stops.findLastIndex((stop) => stop <= shown),
        )}
        aria-valuetext={formatCount(shown)}
        onChange={({ target }) => setWanted(stops[target.valueAsNumber])}
      />
    </label>
  );
}
