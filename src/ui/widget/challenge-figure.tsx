import type { ReactElement } from 'react';
import type { WidgetProps } from '../app/widget.tsx';
import ChallengeCard from '../challenges/challenge-card.tsx';
import { useLab } from '../state/hooks.ts';
import { figureOf, heightStyle } from './figures.ts';

/** A challenge in a widget. Its picture gets the height that it would have as a figure. */
export default function ChallengeFigure({ settings, labUrl }: WidgetProps): ReactElement {
  const view = useLab((state) => state.view);
  return (
    <div className="widget-challenge" style={heightStyle(figureOf(view).heights)}>
      <ChallengeCard id={settings.challenge} labUrl={labUrl} />
    </div>
  );
}
