import { lazy, type ReactElement, Suspense, useState } from 'react';
import type { Action } from '../../lab/scenario/action-schema.ts';
import { formatBareStep, formatStep } from '../common/format.ts';
import { Icon } from '../common/icon.tsx';
import { Popup } from '../common/popup.tsx';
import { useController, useFrame, useLab, useTarget } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { OfferDialog } from './offer-dialog.tsx';
import { mainOffers, moreOffers, type Offer } from './offers.ts';
import { ACTION_TEXT } from './text.ts';
import './actions.css';

const ShopActions = lazy(() => import('../cache/shop-actions.tsx'));

/** What a widget's `controls` calls the main buttons. */
const CONTROL_NAMES = ['kill', 'pause', 'cut', 'hotkey'];

function briefly(action: Action): string {
  return 'cli' in action ? `redis-cli ${action.cli}` : formatBareStep(action);
}

/** Faults for the selected member, or for the master when none is selected. */
export function ActionBar({ only }: { only?: readonly string[] }): ReactElement {
  const text = useText(ACTION_TEXT);
  const controller = useController();
  const target = useTarget();
  const situation = {
    target,
    members: useFrame((frame) => frame.members),
    mode: useFrame((frame) => frame.scenario.topology.mode),
    hasCuts: useFrame((frame) => frame.cuts.length > 0),
  };
  const hasOwnButtons = useLab(({ view }) => view === 'eviction' || view === 'policies');
  const hasShop =
    useFrame((frame) => frame.scenario.app !== undefined) &&
    !hasOwnButtons &&
    (only?.includes('more') ?? true);
  const [asking, setAsking] = useState<{ offer: Offer; targetName: string }>();
  const take = (offer: Offer): void => {
    // The next click should undo this one, even after the role has moved on.
    controller.store.setState({ selected: target.name });
    if (offer.actions({}).some((action) => 'cli' in action)) controller.store.setState({ pane: 'console' });
    if (offer.fields) setAsking({ offer, targetName: target.name });
    else controller.act(...offer.actions({}));
  };
  return (
    <div className="action-bar" role="group" aria-label={text.toolbar}>
      <Suspense>{hasShop && <ShopActions />}</Suspense>
      {mainOffers(situation).map((offer, index) => {
        if (only && !only.includes(CONTROL_NAMES[index])) return null;
        const actions = offer.actions({});
        return (
          <button
            key={offer.shortcut}
            className={index === 0 && !hasShop ? 'button primary' : 'button'}
            data-tone={offer.label === 'kill' ? 'fault' : index === 0 ? 'recovery' : undefined}
            disabled={actions.length === 0}
            title={actions.map(formatStep).join('\n')}
            aria-keyshortcuts={offer.shortcut}
            onClick={() => take(offer)}
          >
            {offer.icon && <Icon name={offer.icon} />}
            {index === 0 ? `${text[offer.label]} ${target.name}` : text[offer.label]}
          </button>
        );
      })}
      {(only?.includes('more') ?? true) && (
        <Popup label={text.more}>
          {(close) =>
            moreOffers(situation).map((group, index) => (
              <div key={index} className="offer-group">
                {group.map((offer) => (
                  <button key={offer.label} onClick={() => (close(), take(offer))}>
                    {text[offer.label]}
                    {!offer.fields && (
                      <code className="muted">{offer.actions({}).map(briefly).join('; ')}</code>
                    )}
                  </button>
                ))}
              </div>
            ))
          }
        </Popup>
      )}
      {asking && <OfferDialog {...asking} onClose={() => setAsking(undefined)} />}
    </div>
  );
}
