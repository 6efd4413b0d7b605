import type { ReactElement } from 'react';
import { useLab } from '../state/hooks.ts';
import { useNotice } from '../state/use-notice.ts';
import { defineText, useText } from '../text/text.ts';
import './starting.css';

const TEXT = defineText({ en: { starting: 'Starting the servers…' }, zh: { starting: '正在启动服务器…' } });

/** Stands in for a lab that has no frame: how far it has got, or why it cannot start. */
export function Starting({ problem }: { problem?: string }): ReactElement {
  const { starting } = useText(TEXT);
  const notice = useNotice();
  const isOnItsWay = useLab(({ notice, rescue }) => !problem && !notice && rescue !== 'abandoned');
  const share = useLab((state) => state.loadedShare);
  return (
    <p className="starting muted" role="status">
      {isOnItsWay ? starting : (problem ?? notice)}
      {isOnItsWay && <progress aria-label={starting} value={share} />}
    </p>
  );
}
