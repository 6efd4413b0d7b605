import type { ReactElement } from 'react';
import { defineText, useText } from '../text/text.ts';

const TEXT = defineText({
  en: {
    title: 'Redscope has hit a fault of its own',
    about: 'Time has stopped. The scenario holds everything that you did, and replays it.',
  },
  zh: { title: 'Redscope 自身出了故障', about: '时间已停止。场景里记录了你的全部操作，可以重放。' },
});

export function FaultNotice({ fault }: { fault: string }): ReactElement {
  const text = useText(TEXT);
  return (
    <section className="fault-notice panel" role="alert">
      <h2>{text.title}</h2>
      <p>{text.about}</p>
      <pre className="muted">{fault.split('\n').slice(0, 4).join('\n')}</pre>
    </section>
  );
}
