import type { ReactElement } from 'react';
import type { Migration, MigrationPhase } from '../../lab/account/migrations.ts';
import { formatDuration } from '../common/format.ts';
import { Named } from '../common/named.tsx';
import { useNow } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { MIGRATION_TEXT } from './migration-text.ts';

const STEPS = ['copying', 'catchingUp', 'paused', 'taken'] as const;
const PHASES: readonly MigrationPhase[] = [...STEPS, 'done', 'failed'];

/** The four steps of an atomic migration: which it has reached, and how long each took. */
export function MigrationSteps({
  migration,
  otherCount,
}: {
  migration: Migration;
  otherCount: number;
}): ReactElement {
  const text = useText(MIGRATION_TEXT);
  const nowMs = useNow(100);
  const { phase, beganMs, attempt, failure, loadedShare, source, target } = migration;
  const reached = STEPS.findLast((step) => beganMs[step] !== undefined);
  const stateOf = (step: (typeof STEPS)[number]): string => {
    if (phase === 'failed' && step === (reached ?? 'copying')) return 'failed';
    return step === phase ? 'now' : beganMs[step] !== undefined || phase === 'done' ? 'past' : 'ahead';
  };
  const durationOf = (step: MigrationPhase): string => {
    const fromMs = beganMs[step];
    if (fromMs === undefined) return '';
    // Writes stay paused through the hand-over.
    const ends = PHASES.slice(PHASES.indexOf(step === 'paused' ? 'taken' : step) + 1).flatMap(
      (later) => beganMs[later] ?? [],
    );
    return formatDuration(Math.max(0, (ends[0] ?? nowMs) - fromMs));
  };
  const notes = [attempt > 1 && text.attempt(attempt), otherCount > 0 && text.others(otherCount)];
  return (
    <section className="migration" data-phase={phase}>
      <h2>
        <Named>{text.title(migration)}</Named> <small>{notes.filter(Boolean).join(', ')}</small>
      </h2>
      <ol>
        {STEPS.map((step) => (
          <li key={step} data-state={stateOf(step)} aria-current={step === phase ? 'step' : undefined}>
            <b>{text.steps[step]}</b>
            <span>{text.doing[step](migration)}</span>
            <time>{durationOf(step)}</time>
            {step === 'copying' && phase === step && <i style={{ scale: `${loadedShare} 1` }} />}
          </li>
        ))}
      </ol>
      {failure ? (
        <p className="slots-remark" data-tone="fault">
          <Named>{`${'stopped' in failure ? `${text.stopped(failure.stopped)} ` : ''}${text.failed(migration)}`}</Named>
          {'reason' in failure && <code>{failure.reason}</code>}
        </p>
      ) : (
        <p className="slots-remark" data-tone={phase === 'done' ? 'recovery' : 'vote'}>
          <Named>{text.served(phase === 'done' || phase === 'taken' ? target : source)}</Named>
        </p>
      )}
    </section>
  );
}
