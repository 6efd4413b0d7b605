import { type ReactElement, type ReactNode, useState } from 'react';
import type { Action } from '../../lab/scenario/action-schema.ts';
import { formatBareStep, formatStep } from '../common/format.ts';
import { Icon } from '../common/icon.tsx';
import { Popup } from '../common/popup.tsx';
import { useController, useFrame, useLab } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { ActionButton } from './action-button.tsx';
import type { Offer } from './offer.ts';
import { OfferDialog } from './offer-dialog.tsx';
import { mainOffers, moreOffers, strandOffers } from './offers.ts';
import { RefusalNote } from './refusal-note.tsx';
import { REFUSAL_TEXT } from './refusal-text.ts';
import { type Outcome, takeOffer } from './take-offer.ts';
import { ACTION_TEXT, GROUP_TEXT } from './text.ts';
import { useRefusal } from './use-refusal.ts';
import { useSituation } from './use-situation.ts';
import { WatchSetting } from './watch-setting.tsx';
import './actions.css';

/** What a widget's `controls` calls the main buttons. */
const CONTROL_NAMES = ['kill', 'pause', 'cut', 'hotkey'];

function briefly(action: Action): string {
  return 'cli' in action ? `redis-cli ${action.cli}` : formatBareStep(action);
}

interface ActionBarProps {
  /** Which of `CONTROL_NAMES` and `more` to show. */
  only?: readonly string[];
  /** Kill alone has a button, and the other faults are under More. */
  isBrief?: boolean;
  /** It stands beside a view's own actions, so none of its buttons is the main one. */
  isSecondary?: boolean;
  /** A view's own buttons, which stand before More. */
  children?: ReactNode;
  /** A view's own buttons at the top of More. */
  more?: ReactNode;
}

/** Faults for the selected member, or for the master when none is selected. */
export function ActionBar({
  only,
  isBrief = false,
  isSecondary = false,
  children,
  more,
}: ActionBarProps): ReactElement {
  const text = useText(ACTION_TEXT);
  const headings = useText(GROUP_TEXT);
  const controller = useController();
  const situation = useSituation(isBrief);
  const { target } = situation;
  const refusalText = useText(REFUSAL_TEXT);
  const [asking, setAsking] = useState<{ offer: Offer; targetName: string }>();
  const [latest, setLatest] = useState<Outcome & { runId: number | undefined; targetName: string }>();
  const report = (outcome: Outcome): void =>
    setLatest({ ...outcome, runId: controller.store.getState().frame?.runId, targetName: target.name });
  const take = (offer: Offer): void => {
    // The target stays selected, so that the next click undoes this one even if another server is the master by then.
    if (offer.label !== 'heal' && offer.label !== 'strand')
      controller.store.setState({ selected: target.name });
    setLatest(undefined);
    if (offer.fields) setAsking({ offer, targetName: target.name });
    else void takeOffer(controller, offer, {}, refusalText).then(report);
  };
  const isSameRun = useFrame(({ runId }) => runId === latest?.runId);
  // A refusal speaks of the member that was selected. A run of redis-cli may fail after the reader has looked elsewhere.
  const isCurrent = isSameRun && (latest?.programId !== undefined || latest?.targetName === target.name);
  // A dialog's steps follow the lab: once it has launched a spare, a second try joins that one.
  const asked =
    asking?.targetName === target.name
      ? Object.values(moreOffers(situation))
          .flat()
          .find(({ label }) => label === asking.offer.label)
      : undefined;
  const isOnStage = useLab(({ view }) => view === 'topology');
  const offers = mainOffers(situation);
  // While the network is cut, mending it is the obvious thing to do.
  const foremost = isBrief && situation.hasCuts ? offers.findIndex(({ label }) => label === 'heal') : 0;
  const strands = strandOffers(situation);
  // A remedy has no shortcut. It is there only while it is needed, so it always shows.
  const tuckedAway = isBrief ? offers.toSpliced(foremost, 1).filter(({ shortcut }) => shortcut) : [];
  const menu = { common: [...strands, ...tuckedAway], ...moreOffers(situation) };
  const labelOf = (offer: Offer): string =>
    offer === offers[0]
      ? `${text[offer.label]} ${target.name}`
      : text[isBrief && offer.label === 'heal' ? 'healAll' : offer.label];
  return (
    <div className="action-bar" role="group" aria-label={text.toolbar}>
      {offers.map((offer, index) => {
        if (only && !only.includes(CONTROL_NAMES[index])) return null;
        const actions = offer.actions({});
        return (
          <ActionButton
            key={offer.shortcut ?? offer.label}
            className={index === foremost && !isSecondary ? 'button primary' : 'button'}
            data-tone={offer.label === 'kill' ? 'fault' : index === foremost ? 'recovery' : undefined}
            // It stays in the page for its shortcut.
            hidden={tuckedAway.includes(offer)}
            disabled={actions.length === 0 && !offer.refuse}
            title={actions.map(formatStep).join('\n')}
            aria-keyshortcuts={offer.shortcut}
            onClick={() => take(offer)}
          >
            {offer.icon && <Icon name={offer.icon} />}
            {labelOf(offer)}
          </ActionButton>
        );
      })}
      {children && <span className="action-bar-own">{children}</span>}
      {(only?.includes('more') ?? true) && (
        <Popup label={isSecondary ? text.moreFaults : text.more}>
          {(close) => (
            <>
              {more && (
                <div className="offer-group" onClick={close}>
                  {more}
                </div>
              )}
              {isOnStage && <WatchSetting onDone={close} />}
              <div className="offer-menu">
                {Object.entries(menu).map(
                  ([name, group]) =>
                    group.length > 0 && (
                      <div key={name} className="offer-group">
                        <p className="muted">{headings[name as keyof typeof menu]}</p>
                        {group.map((offer) => (
                          <button
                            key={offer.label}
                            disabled={!offer.fields && !offer.refuse && offer.actions({}).length === 0}
                            onClick={() => (close(), take(offer))}
                          >
                            {labelOf(offer)}
                            {!offer.fields && !isBrief && !strands.includes(offer) && (
                              <code className="muted">{offer.actions({}).map(briefly).join('; ')}</code>
                            )}
                          </button>
                        ))}
                      </div>
                    ),
                )}
              </div>
            </>
          )}
        </Popup>
      )}
      {asking && (
        <OfferDialog
          offer={asked ?? asking.offer}
          targetName={asking.targetName}
          onTaken={report}
          onClose={() => setAsking(undefined)}
        />
      )}
      {latest && isCurrent && <ButtonRefusal outcome={latest} onDismiss={() => setLatest(undefined)} />}
    </div>
  );
}

/** Beside the buttons: why the last one did nothing, or why the redis-cli that it started has failed since. */
function ButtonRefusal({
  outcome,
  onDismiss,
}: {
  outcome: Outcome;
  onDismiss: () => void;
}): ReactElement | undefined {
  const text = useText(REFUSAL_TEXT);
  const refusal = useRefusal(outcome);
  return (
    refusal && (
      <div className="action-refusal panel">
        <RefusalNote refusal={refusal} />
        <button className="button quiet icon-only" aria-label={text.dismiss} onClick={onDismiss}>
          <Icon name="kill" />
        </button>
      </div>
    )
  );
}
