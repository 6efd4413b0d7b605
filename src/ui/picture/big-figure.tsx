import type { ReactElement, ReactNode } from 'react';
import type { CaptionTone } from './caption.tsx';
import './picture.css';

interface BigFigureProps {
  value: string;
  tone?: CaptionTone;
  /** What the figure counts, in words that read on from it. */
  children: ReactNode;
  /** A second, quieter line. */
  note?: ReactNode;
}

/** The number that a picture comes down to, large enough for the back of a room. */
export function BigFigure({ value, tone, children, note }: BigFigureProps): ReactElement {
  return (
    <div className="big-figure" data-tone={tone}>
      <p>
        <b>{value}</b> <span>{children}</span>
      </p>
      {note !== undefined && <p className="muted">{note}</p>}
    </div>
  );
}
