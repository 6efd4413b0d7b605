import type { ReactElement } from 'react';
import { formatCount } from '../common/format.ts';
import { useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { Lanes } from './lanes.tsx';
import { Program } from './program.tsx';
import { LockChoices, OtherSettings } from './settings.tsx';
import { LOCKS_TEXT } from './text.ts';
import './locks.css';

const COUNT_TONES = {
  overlaps: 'fault',
  lostUpdates: 'fault',
  tornReads: 'fault',
  fenced: 'recovery',
} as const;

/** Who believes that it holds the lock, against what Redis has and what the store suffers. */
export default function Locks(): ReactElement | null {
  const text = useText(LOCKS_TEXT);
  const story = useProbe('locks', {});
  const state = story?.states.at(-1);
  if (!story || !state) return null;
  const hasReaders = state.workers.some(({ isReader }) => isReader);
  const counts = (['overlaps', 'lostUpdates', 'tornReads', 'fenced'] as const).filter(
    (count) => count !== 'tornReads' || hasReaders,
  );
  return (
    <div className="locks">
      <header>
        <LockChoices story={story} />
        <dl>
          {counts.map((count) => (
            <div key={count} data-tone={state.counts[count] > 0 ? COUNT_TONES[count] : 'plain'}>
              <dt>{text.counts[count]}</dt>
              <dd className="toned">{formatCount(state.counts[count])}</dd>
            </div>
          ))}
        </dl>
        <OtherSettings story={story} />
      </header>
      <Lanes story={story} />
      <Program story={story} />
    </div>
  );
}
