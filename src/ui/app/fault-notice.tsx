import { type ReactElement, useEffect, useState } from 'react';
import type { Playback } from '../../worker/frame.ts';
import { useController } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';
import './fault-notice.css';

const TEXT = defineText({
  en: {
    title: 'Redscope has hit a fault of its own',
    limit: 'This run has reached a limit',
    about: 'Time has stopped.',
    link: 'This link replays the run up to here.',
  },
  zh: {
    title: 'Redscope 自身出了故障',
    limit: '本次运行已达上限',
    about: '时间已停止。',
    link: '此链接可重放到这一刻。',
  },
});

/** `labUrl` is where the full lab is, if this page is not it. */
export function FaultNotice({
  fault,
  labUrl = '',
}: {
  fault: NonNullable<Playback['fault']>;
  labUrl?: string;
}): ReactElement {
  const text = useText(TEXT);
  const controller = useController();
  const [link, setLink] = useState<string>();
  useEffect(() => void controller.session.link(controller.shown()).then(setLink, () => {}), [controller]);
  return (
    <section className="fault-notice panel" role="alert">
      <h2>{fault.isLimit ? text.limit : text.title}</h2>
      <p>
        {text.about}{' '}
        {link && (
          <a href={labUrl + link} target="_blank" rel="noreferrer">
            {text.link}
          </a>
        )}
      </p>
      <pre className="muted">{fault.text.split('\n').slice(0, 4).join('\n')}</pre>
    </section>
  );
}
