import type { ReactElement } from 'react';
import { formatBytes, formatClock, formatDuration } from '../common/format.ts';
import { FactList } from '../common/fact-list.tsx';
import { Icon } from '../common/icon.tsx';
import { MESSAGE_TEXT } from '../stage/text.ts';
import { useController, useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { SEQUENCE_TEXT } from './text.ts';
import './messages.css';

/** One message's real fields. */
export default function Inspector({ id }: { id: number }): ReactElement {
  const text = useText(SEQUENCE_TEXT);
  const kinds = useText(MESSAGE_TEXT);
  const { store } = useController();
  const message = useProbe('message', { id });
  const facts = message && [
    [text.route, `${message.from} → ${message.to}`],
    [
      text.sent,
      `${formatClock(message.atMs, 4)} · ${message.isBlocked ? text.blocked : text.takes(formatDuration(message.arrivalMs - message.atMs))}`,
    ],
    [text.size, formatBytes(message.sizeBytes)],
    ...message.fields,
  ];
  return (
    <section className="details" aria-label={text.message} tabIndex={0}>
      <header>
        <h2>{message ? kinds[message.kind] : text.message}</h2>
        <button
          className="button quiet icon-only"
          aria-label={text.close}
          onClick={() => store.setState({ inspected: undefined })}
        >
          <Icon name="kill" />
        </button>
      </header>
      {message === false && <p className="muted">{text.forgotten}</p>}
      {facts && <FactList facts={facts} />}
      {message && message.lines.length > 0 && <pre className="message-lines">{message.lines.join('\n')}</pre>}
      {message && message.isCutShort && <p className="muted">{text.cutShort}</p>}
    </section>
  );
}
