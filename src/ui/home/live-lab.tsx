import type { ReactElement } from 'react';
import { ActionBar } from '../actions/action-bar.tsx';
import { FaultNotice } from '../app/fault-notice.tsx';
import { useNavigation } from '../app/use-navigation.ts';
import { Icon } from '../common/icon.tsx';
import { Narration } from '../narration/narration.tsx';
import { Stage } from '../stage/stage.tsx';
import { useLab } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { PlayButton, StartAgainButton } from '../timeline/buttons.tsx';
import { HOME_TEXT } from './text.ts';

/** The first lab, running, with one thing to do to it. */
export function LiveLab(): ReactElement {
  const text = useText(HOME_TEXT);
  const navigation = useNavigation();
  const fault = useLab(({ frame }) => frame?.playback.fault);
  return (
    <>
      <header className="picture-actions">
        <ActionBar only={['kill']} />
        <PlayButton isQuiet />
        <StartAgainButton />
        <button className="button quiet" onClick={() => void navigation.leaveHome({ hasDetails: false })}>
          {text.openLab}
          <Icon name="right" />
        </button>
      </header>
      <div className="view">
        <Stage isCalm />
      </div>
      <Narration />
      {fault && <FaultNotice fault={fault} />}
    </>
  );
}
