import { type ReactElement, type ReactNode, useId, useRef, useState } from 'react';
import { Icon } from './icon.tsx';
import './overlays.css';

const MARGIN_PX = 8;

/** A button that shows a panel beside itself. The browser closes it on Escape or a click elsewhere. */
export function Popup({
  label,
  className = 'button',
  children,
}: {
  label: ReactNode;
  /** Of the button. */
  className?: string;
  children: (close: () => void) => ReactNode;
}): ReactElement {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const [panel, setPanel] = useState<HTMLDivElement | null>(null);
  const [place, setPlace] = useState<React.CSSProperties>();
  const placeBy = ({ top, bottom, left, right }: DOMRect): React.CSSProperties => ({
    ...(top > innerHeight / 2 ? { bottom: innerHeight - top + 4 } : { top: bottom + 4 }),
    ...(innerWidth < 600
      ? { left: MARGIN_PX }
      : left > innerWidth / 2
        ? { right: innerWidth - right }
        : { left }),
    maxHeight: Math.max(top, innerHeight - bottom) - 2 * MARGIN_PX,
  });
  return (
    <>
      <button ref={button} className={className} popoverTarget={id}>
        {label}
        <Icon name="down" />
      </button>
      <div
        ref={setPanel}
        id={id}
        className="popup panel"
        popover="auto"
        style={place}
        onBeforeToggle={({ newState }) =>
          setPlace(
            newState === 'open' && button.current
              ? placeBy(button.current.getBoundingClientRect())
              : undefined,
          )
        }
      >
        {place && children(() => panel?.hidePopover())}
      </div>
    </>
  );
}
