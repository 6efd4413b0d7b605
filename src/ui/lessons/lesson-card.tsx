import { type ReactElement, type ReactNode, useMemo, useState } from 'react';
import type { Lesson } from '../../lab/lesson/schema.ts';
import { Icon } from '../common/icon.tsx';
import { useMediaQuery } from '../common/use-media-query.ts';
import { useFrame, useLab } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { Answer, Choices, Goals, Suggestions } from './exercises.tsx';
import { Prose } from './prose.tsx';
import { LESSON_TEXT } from './text.ts';
import { useFlow } from './use-flow.ts';
import './lesson.css';

interface CardProps {
  /** Stands in place of Next at the last caption. */
  ending?: ReactNode;
}

/** The running lab's lesson. A new future of the same lesson keeps the learner's place. */
export default function LessonCard(props: CardProps): ReactElement {
  const lesson = useFrame((frame) => frame.scenario.lesson);
  const json = useMemo(() => JSON.stringify(lesson), [lesson]);
  return <Card key={json} json={json} {...props} />;
}

function Card({ json, ending }: CardProps & { json: string }): ReactElement {
  const text = useText(LESSON_TEXT);
  const [lesson] = useState(() => JSON.parse(json) as Lesson);
  const { snapshot, send, cue } = useFlow(lesson);
  const isCalm = useMediaQuery('(prefers-reduced-motion: reduce)');
  const isPresenting = useLab((state) => state.isPresenting);
  const isTakenOver = useIsTakenOver();
  const { index, predictions } = snapshot.context;
  const { captions } = lesson;
  const { say, ask, goals, try: actions } = captions[index];
  const asked = captions[index - 1]?.ask;
  const isLast = index === captions.length - 1;
  const isStranded = snapshot.matches('stranded');
  const next = (): void => send({ type: isCalm && !isStranded ? 'skip' : 'next' });
  const keys = (arrow: string, clicker: string): string => (isPresenting ? `${arrow} ${clicker}` : arrow);
  return (
    <section
      className="lesson panel"
      aria-label={text.lesson}
      data-state={snapshot.value}
      data-step={index + 1}
    >
      <header>
        <h2>
          <Prose words={lesson.title} />
        </h2>
        <span className="lesson-pips" role="img" aria-label={text.place(index + 1, captions.length)}>
          {captions.map((_, place) => (
            <i key={place} data-reached={place <= index} />
          ))}
        </span>
      </header>
      <div className="lesson-body" tabIndex={0}>
        <div className="lesson-words" aria-live="polite">
          {asked && <Answer question={asked} chosen={predictions[index - 1]} />}
          <p className="lesson-caption">
            {/* Its figures come with its cue. */}
            {(cue ?? index === 0) && <Prose words={say} values={cue?.values} />}
          </p>
        </div>
        {(ask ?? goals ?? actions) && (
          <div className="lesson-work">
            {ask && (
              <Choices
                question={ask}
                chosen={predictions[index]}
                onChoose={(choice) => (
                  send({ type: 'predict', choice }),
                  snapshot.matches('reading') && next()
                )}
              />
            )}
            {goals && cue && <Goals key={index} goals={goals} fromMs={cue.atMs} />}
            {actions && <Suggestions actions={actions} />}
          </div>
        )}
      </div>
      {(isStranded || (isTakenOver && !isLast)) && (
        <p className="lesson-aside muted">
          {isStranded ? text.stranded : text.takenOver}{' '}
          {isTakenOver && <button onClick={() => send({ type: 'rejoin' })}>{text.rejoin}</button>}
        </p>
      )}
      <footer>
        <button
          className="button quiet icon-only"
          aria-label={text.reset}
          title={text.reset}
          aria-keyshortcuts="0"
          onClick={() => send({ type: 'reset' })}
        >
          <Icon name="reset" />
        </button>
        <button
          className="button"
          disabled={index === 0}
          aria-keyshortcuts={keys('ArrowLeft', 'ArrowUp PageUp')}
          onClick={() => send({ type: 'back' })}
        >
          {text.back}
        </button>
        {(isLast && ending) || (
          <button
            className={ask && snapshot.matches('reading') ? 'button' : 'button primary'}
            disabled={isLast}
            aria-keyshortcuts={keys('ArrowRight', 'ArrowDown PageDown')}
            onClick={next}
          >
            {snapshot.matches('watching') ? text.skip : text.next}
          </button>
        )}
      </footer>
    </section>
  );
}

/** Whether the learner has done anything to the lab but type commands. */
function useIsTakenOver(): boolean {
  const { scenario, recording } = useFrame((frame) => frame.kept);
  const [planned, done] = [scenario, recording].map(({ steps = [] }) =>
    steps.filter((step) => !('run' in step)),
  );
  return done.length > planned.length;
}
