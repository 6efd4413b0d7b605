import type { ReactElement, ReactNode } from 'react';
import { CACHE_LAB_IDS, cacheLabSource } from '../../lessons/caching.ts';
import { formatStep } from '../common/format.ts';
import { Popup } from '../common/popup.tsx';
import { useController, useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { type OfferName, useOffers } from './offers.tsx';
import { CACHE_TEXT } from './text.ts';
import './menus.css';

interface MoreMenuProps {
  offers: readonly OfferName[];
  /** Further groups, which are given the function that closes the menu. */
  children?: (close: () => void) => ReactNode;
}

/** The rest of what can befall the cache, and the shop's other labs. */
export function MoreMenu({ offers, children }: MoreMenuProps): ReactElement {
  const text = useText(CACHE_TEXT);
  return (
    <Popup label={text.more}>
      {(close) => (
        <div className="cache-menu">
          <Offers names={offers} close={close} />
          {children?.(close)}
          <Labs close={close} />
        </div>
      )}
    </Popup>
  );
}

function Offers({ names, close }: { names: readonly OfferName[]; close: () => void }): ReactElement {
  const text = useText(CACHE_TEXT).actions;
  const controller = useController();
  const offers = useOffers();
  return (
    <div className="offer-group">
      {names.map((name) => {
        const { label, action } = offers[name];
        return (
          <button key={name} title={formatStep(action)} onClick={() => (close(), controller.act(action))}>
            {text[label]}
          </button>
        );
      })}
    </div>
  );
}

function Labs({ close }: { close: () => void }): ReactElement | undefined {
  const text = useText(CACHE_TEXT);
  const controller = useController();
  const { title, lesson } = useFrame((frame) => frame.scenario);
  if (lesson) return undefined;
  return (
    <div className="offer-group" role="group" aria-label={text.labs}>
      <p className="muted">{text.labs}</p>
      {CACHE_LAB_IDS.map((id) => (
        <button
          key={id}
          aria-pressed={title === CACHE_TEXT.en.lab[id]}
          onClick={() => (close(), controller.openPreset(`cache/${id}`, () => cacheLabSource(id)))}
        >
          {text.lab[id]}
        </button>
      ))}
    </div>
  );
}
