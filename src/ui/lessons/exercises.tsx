import type { ReactElement } from 'react';
import type { Goal, Question } from '../../lab/lesson/schema.ts';
import type { CheckedAction } from '../../lab/scenario/action-schema.ts';
import { CONSOLE_CLIENT } from '../../shared/console.ts';
import { formatBareStep } from '../common/format.ts';
import { useController, useProbe } from '../state/hooks.ts';
import { usePreferences } from '../state/preferences.ts';
import { useText } from '../text/text.ts';
import { inLanguage, Prose } from './prose.tsx';
import { LESSON_TEXT } from './text.ts';

interface Asked {
  question: Question;
  /** From 0. */
  chosen: number | undefined;
}

export function Choices({
  question,
  chosen,
  onChoose,
}: Asked & { onChoose: (choice: number) => void }): ReactElement {
  return (
    <div className="lesson-choices" role="group" aria-label={useText(LESSON_TEXT).choices}>
      {question.choices.map((choice, index) => (
        <button
          key={index}
          className="button"
          aria-pressed={index === chosen}
          onClick={() => onChoose(index)}
        >
          <span>
            <Prose words={choice} />
          </span>
        </button>
      ))}
    </div>
  );
}

export function Answer({ question: { choices, answer }, chosen }: Asked): ReactElement {
  const text = useText(LESSON_TEXT);
  const language = usePreferences((preferences) => preferences.language);
  const isRight = chosen === answer - 1;
  const mistake = chosen === undefined || isRight ? undefined : inLanguage(choices[chosen], language);
  return (
    <p className="lesson-answer" data-tone={isRight ? 'recovery' : mistake ? 'suspicion' : 'plain'}>
      <Prose words={isRight ? `✓ ${text.right}` : mistake ? text.wrong(mistake) : text.answer} />{' '}
      <strong>
        <Prose words={choices[answer - 1]} />
      </strong>
    </p>
  );
}

export function Suggestions({ actions }: { actions: readonly CheckedAction[] }): ReactElement {
  const text = useText(LESSON_TEXT);
  const controller = useController();
  const { session, store } = controller;
  const perform = async (action: CheckedAction): Promise<void> => {
    if (!('run' in action)) return session.do(action).then(() => session.play());
    store.setState({ pane: 'console', selected: action.node });
    const { activity } = await session.type({ client: CONSOLE_CLIENT, ...action });
    if (activity === 'running') await session.play();
  };
  return (
    <div className="lesson-tries" role="group" aria-label={text.tryIt}>
      {actions.map((action, index) => (
        <button key={index} title={text.tryIt} onClick={() => controller.attempt(perform(action))}>
          <code>
            <span className="muted">{'run' in action ? `${action.node}> ` : '▸ '}</span>
            {'run' in action ? action.run : formatBareStep(action)}
          </code>
        </button>
      ))}
    </div>
  );
}

/** Only what happens from the caption's moment on counts. */
export function Goals({ goals, fromMs }: { goals: readonly Goal[]; fromMs: number }): ReactElement {
  const text = useText(LESSON_TEXT);
  const verdicts = useProbe('conditions', { conditions: goals.map(({ when }) => when), fromMs });
  return (
    <ul className="lesson-goals" aria-label={text.goals} aria-live="polite">
      {goals.map(({ say }, index) => {
        const isMet = verdicts?.[index]?.isMet === true;
        return (
          <li key={index}>
            <Tick isMet={isMet} />
            <span>
              <Prose words={say} />
            </span>
          </li>
        );
      })}
    </ul>
  );
}

export function Tick({ isMet }: { isMet: boolean }): ReactElement {
  const text = useText(LESSON_TEXT);
  return (
    <span className="lesson-tick" role="img" data-met={isMet} aria-label={isMet ? text.met : text.unmet}>
      {isMet && '✓'}
    </span>
  );
}
