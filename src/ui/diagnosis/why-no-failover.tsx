import type { ReactElement } from 'react';
import { explain } from '../../shared/diagnosis-text.ts';
import { formatDuration } from '../common/format.ts';
import { Named } from '../common/named.tsx';
import { Glossed } from '../glossary/glossed.tsx';
import { useNow } from '../state/hooks.ts';
import { usePreferences } from '../state/preferences.ts';
import { useHoldUp } from './use-hold-up.ts';
import './diagnosis.css';

export default function WhyNoFailover(): ReactElement | null {
  const language = usePreferences((preferences) => preferences.language);
  const holdUp = useHoldUp();
  const nowMs = useNow(100);
  if (!holdUp) return null;
  const { title, outlook, reasons } = holdUp;
  const isWaiting = outlook === 'waiting';
  const clock = {
    duration: formatDuration,
    until: (atMs: number): string => formatDuration(Math.max(0, atMs - nowMs)),
  };
  return (
    <section className="diagnosis" aria-label={title} data-tone={isWaiting ? 'suspicion' : 'fault'}>
      <h2 className="toned">{title}</h2>
      <p>
        <Glossed>
          <Named>{explain(reasons, language, clock)}</Named>
        </Glossed>
      </p>
    </section>
  );
}
