import type { ReactElement } from 'react';
import { useText } from '../text/text.ts';
import { MoreMenu } from './more-menu.tsx';
import { OfferButton } from './offers.tsx';
import { PANE_IDS, usePane } from './panes.ts';
import { RemedyPicker } from './remedy-picker.tsx';
import { CACHE_TEXT } from './text.ts';
import { useComparedRuns } from './variants.ts';

export default function CacheActions(): ReactElement {
  const text = useText(CACHE_TEXT);
  const [own, other = own] = useComparedRuns();
  const [pane, setPane] = usePane();
  return (
    <>
      <OfferButton name="expireAll" isPrimary />
      <OfferButton name="redis" />
      <RemedyPicker run={other} />
      <MoreMenu offers={['expireHot', 'flush', 'bot', 'botIds', 'warm', 'shed', 'database']}>
        {(close) => (
          <div className="offer-group" role="group" aria-label={text.panes}>
            <p className="muted">{text.panes}</p>
            {PANE_IDS.map((id) => (
              <button key={id} aria-pressed={id === pane} onClick={() => (close(), setPane(id))}>
                {text.pane[id]}
              </button>
            ))}
          </div>
        )}
      </MoreMenu>
    </>
  );
}
