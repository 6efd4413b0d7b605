import type { ReactElement } from 'react';
import type { HotKeyAnswer } from '../../lab/probes/hot-key.ts';
import { HOT_KEY } from '../../shared/hot-key.ts';
import { formatCount } from '../common/format.ts';
import { BigFigure } from '../picture/big-figure.tsx';
import { useText } from '../text/text.ts';
import { HOT_KEY_TEXT, type HotKeyText } from './text.ts';

/** How many requests wait, against how many did before the last thing that was tried. */
export function Headline({ answer }: { answer: HotKeyAnswer }): ReactElement {
  const text = useText(HOT_KEY_TEXT);
  const { lanes, jam, hot, waitingCount, isRemembered, failingServer } = answer;
  if (!isRemembered) return <p className="hot-key-headline muted">{text.forgotten}</p>;
  const jammed = lanes.find(({ name }) => name === jam?.server);
  const count = jammed?.queue.length ?? waitingCount;
  if (count === undefined) return <p className="hot-key-headline">{text.noQueue}</p>;
  const tone = jam ? 'fault' : !failingServer && hot && hot.remedy !== 'none' ? 'recovery' : undefined;
  return (
    <div className="hot-key-headline">
      <BigFigure value={formatCount(count)} tone={tone}>
        {jammed ? text.waitFor(count, jammed.name) : text.waitInAll(count)}
      </BigFigure>
      <p className="hot-key-notes">
        {notesOn(answer, text).map((note, index) => (
          <span key={index}>{note}</span>
        ))}
      </p>
    </div>
  );
}

function notesOn(answer: HotKeyAnswer, text: HotKeyText): string[] {
  const { hot, jam, attempt, lanes } = answer;
  if (answer.failingServer && !jam) return [text.failAt(answer.failingServer)];
  if (!hot) return [];
  const isRemedied = hot.remedy !== 'none';
  const tried =
    attempt?.kind === 'shard'
      ? text.adding(attempt.name)
      : hot.remedy === 'none'
        ? undefined
        : text.attempts[hot.remedy];
  const before = tried && attempt?.before ? [text.before(tried, attempt.before.waiting)] : [];
  if (isRemedied) return [...before, ...priceOf(answer, text)];
  const queue = lanes.find(({ name }) => name === jam?.server)?.queue;
  if (jam?.cause !== 'hotKey' || !queue) return before;
  const isShardAdded = attempt?.kind === 'shard' && attempt.outcome === 'done';
  return [
    ...before,
    isShardAdded ? text.noHelp : text.forHotKey(queue.length - queue.otherPlaces.length, hot.key),
  ];
}

function priceOf(answer: HotKeyAnswer, { price }: HotKeyText): string[] {
  const { remedy, tally } = answer.hot ?? {};
  const replicaCount = answer.hotReplicas.length;
  if (remedy === 'replicas') return replicaCount > 0 ? [price.replicas(replicaCount)] : [];
  if (!tally?.reads) return [];
  return [
    remedy === 'copies' ? price.copies(HOT_KEY.copies + 1) : price.localCache(tally.staleReads / tally.reads),
  ];
}
