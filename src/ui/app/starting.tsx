import type { ReactElement } from 'react';
import { useController, useLab } from '../state/hooks.ts';
import { useNotice } from '../state/use-notice.ts';
import { defineText, useText } from '../text/text.ts';
import './starting.css';

const TEXT = defineText({
  en: {
    starting: 'Starting the servers…',
    replaying: 'Replaying the run up to its moment…',
    stop: 'Stop here',
  },
  zh: { starting: '正在启动服务器…', replaying: '正在重放到上次的时刻…', stop: '停在这里' },
});

/** Stands in for a lab that is not ready: how far it has got, or why it cannot start. */
export function Starting({ problem }: { problem?: string }): ReactElement {
  const text = useText(TEXT);
  const { session } = useController();
  const notice = useNotice();
  const isOnItsWay = useLab(({ notice, rescue }) => !problem && !notice && rescue !== 'abandoned');
  const share = useLab(({ frame, loadedShare }) => (frame ? frame.playback.job?.share : loadedShare));
  const isReplaying = useLab(({ frame }) => frame?.playback.job?.kind === 'advancing');
  const starting = isReplaying ? text.replaying : text.starting;
  return (
    <p className="starting muted" role="status" data-waiting={isOnItsWay}>
      {isOnItsWay ? starting : (problem ?? notice)}
      {isOnItsWay && <progress aria-label={starting} value={share} />}
      {isOnItsWay && isReplaying && (
        <button className="button" onClick={() => void session.cancel()}>
          {text.stop}
        </button>
      )}
    </p>
  );
}
