import { memo, type ReactElement, type UIEvent, useLayoutEffect, useState } from 'react';
import type { ShownLogLine } from '../../lab/probes/log.ts';
import { Named } from '../common/named.tsx';
import { useFollowEnd } from '../common/use-follow-end.ts';
import { useProbe } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';
import './log.css';

const TEXT = defineText({
  en: {
    log: 'Log',
    filter: 'Filter by node or text',
    quiet: 'Nothing has been logged. A healthy Redis is quiet.',
    none: 'No line matches.',
  },
  zh: {
    log: '日志',
    filter: '按节点或文本筛选',
    quiet: '还没有日志。健康的 Redis 很安静。',
    none: '没有匹配的行。',
  },
});

/** While the pane follows the end of the log, it has no use for more lines than a tall screen holds. */
const LINES_AT_END = 50;

/** Every node's log lines up to the playhead, as Redis words them. */
export function Log(): ReactElement {
  const text = useText(TEXT);
  const [contains, setContains] = useState('');
  const lines = useProbe('log', { node: undefined, contains });
  const { ref, onScroll } = useFollowEnd<HTMLDivElement>(lines?.at(-1)?.id);
  /** Where the reader was, measured from the end, when they first scrolled back. */
  const [backPx, setBackPx] = useState<number>();
  useLayoutEffect(() => {
    if (backPx !== undefined) ref.current?.scrollTo({ top: ref.current.scrollHeight - backPx });
  }, [ref, backPx]);
  const noteScroll = (event: UIEvent<HTMLDivElement>): void => {
    const { scrollHeight, scrollTop } = event.currentTarget;
    setBackPx(onScroll(event) ? undefined : (backPx ?? scrollHeight - scrollTop));
  };
  const shown = backPx === undefined ? lines?.slice(-LINES_AT_END) : lines;
  return (
    <div className="log">
      <div
        ref={ref}
        onScroll={noteScroll}
        className="log-lines"
        role="log"
        aria-live="off"
        aria-label={text.log}
        tabIndex={0}
      >
        {shown?.map((line) => (
          <Line key={`${line.id} ${line.at}`} {...line} />
        ))}
        {lines?.length === 0 && <p className="log-empty muted">{contains ? text.none : text.quiet}</p>}
      </div>
      <input
        type="search"
        aria-label={text.filter}
        placeholder={text.filter}
        value={contains}
        onChange={({ target }) => setContains(target.value)}
      />
    </div>
  );
}

const Line = memo(function Line({ at, node, text, level }: ShownLogLine) {
  // Forty digits would fill the pane, and the first few tell ids apart.
  const shortened = text.replace(/\b([\da-f]{8})[\da-f]{32}\b/g, '$1…');
  return (
    <p className="log-line" data-level={level}>
      <span className="muted">{(at / 1000).toFixed(3)}</span>
      <span>
        <Named>{node}</Named>
      </span>
      <span title={shortened === text ? undefined : text}>{shortened}</span>
    </p>
  );
});
