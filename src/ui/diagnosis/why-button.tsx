import { type ReactElement } from 'react';
import { Boundary } from '../app/boundary.tsx';
import { useHasDetails } from '../app/details-switch.tsx';
import { Popup } from '../common/popup.tsx';
import { useText } from '../text/text.ts';
import { HOLD_UP_TEXT, useHoldUp } from './use-hold-up.ts';
import { WhyNoFailover } from './lazy-why-no-failover.ts';
import './diagnosis.css';

/** Beside a caption, while something is held up and the details, which hold the same answer, are closed. */
export function WhyButton(): ReactElement | null {
  const text = useText(HOLD_UP_TEXT);
  const holdUp = useHoldUp();
  if (useHasDetails() || !holdUp) return null;
  return (
    <Popup
      className="button why-button"
      label={
        <>
          <span>{holdUp.title}</span>
          <span>{text.why}</span>
        </>
      }
    >
      {() => (
        <Boundary>
          <WhyNoFailover />
        </Boundary>
      )}
    </Popup>
  );
}
