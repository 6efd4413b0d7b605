import { lazy, type ReactElement, useState } from 'react';
import { Boundary } from '../app/boundary.tsx';
import { Icon } from '../common/icon.tsx';
import { useText } from '../text/text.ts';
import { BREAK_IT_LABEL } from './label.ts';

const BreakItDialog = lazy(() => import('./break-it-dialog.tsx'));

export function BreakItButton(): ReactElement {
  const text = useText(BREAK_IT_LABEL);
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <button className="button" title={text.hint} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Icon name="cut" />
        {text.breakIt}
      </button>
      {isOpen && (
        <Boundary onClose={close}>
          <BreakItDialog onClose={close} />
        </Boundary>
      )}
    </>
  );
}
