import { type ReactElement, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import type { Lesson } from '../../lab/lesson/schema.ts';
import { Icon } from '../common/icon.tsx';
import { useReducedMotion } from '../common/use-media-query.ts';
import { useFrame, useLab } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { Goals, Suggestions } from './exercises.tsx';
import { Prose, ValuesContext } from './prose.tsx';
import { Answer, Choices } from './question.tsx';
import { Takeaways } from './takeaways.tsx';
import { LESSON_TEXT } from './text.ts';
import { useExercise } from './use-exercise.ts';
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
  const { snapshot, send, cues } = useFlow(lesson);
  const wantsNoMotion = useReducedMotion();
  const isPresenting = useLab((state) => state.isPresenting);
  const { index, predictions } = snapshot.context;
  const { captions } = lesson;
  const { say, ask, goals, try: suggestions, remember, production } = captions[index];
  const { goalsMet, suggestionsFollowed, isTakenOver, awaited, follow } = useExercise(
    index,
    captions[index],
    wantsNoMotion,
  );
  const values = cues[index]?.values;
  const question = lesson.question ?? lesson.summary;
  const asked = captions[index - 1]?.ask;
  const isLast = index === captions.length - 1;
  const isStranded = snapshot.matches('stranded');
  const isReading = snapshot.matches('reading');
  const next = (): void =>
    awaited !== undefined && isReading && !wantsNoMotion
      ? follow(awaited)
      : send({ type: wantsNoMotion && !isStranded ? 'skip' : 'next' });
  const keys = (arrow: string, clicker: string): string => (isPresenting ? `${arrow} ${clicker}` : arrow);
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    body.current?.scrollTo(0, 0);
  }, [index]);
  return (
    <section
      className="lesson panel"
      aria-label={text.lesson}
      data-state={snapshot.value}
      data-step={index + 1}
    >
      <header>
        <h2>
          <Prose words={lesson.title} isPlain />
        </h2>
        <span className="lesson-pips" role="img" aria-label={text.place(index + 1, captions.length)}>
          {captions.map((_, place) => (
            <i key={place} data-reached={place <= index} />
          ))}
        </span>
      </header>
      <div className="lesson-body" tabIndex={0} ref={body}>
        <ValuesContext value={values}>
          <div className="lesson-words" aria-live="polite" aria-busy={!values}>
            {question && (index === 0 || (remember && lesson.question)) && (
              <p className="lesson-question">
                <Prose words={question} />
              </p>
            )}
            {asked && (
              <ValuesContext value={cues[index - 1]?.values}>
                <Answer question={asked} chosen={predictions[index - 1]} />
              </ValuesContext>
            )}
            <p className="lesson-caption">
              <Prose words={say} />
            </p>
            {remember && <Takeaways title={text.remember} items={remember} />}
            {production && <Takeaways title={text.production} items={production} />}
          </div>
          {(ask ?? goals ?? suggestions) && (
            <div className="lesson-work">
              {ask && (
                <Choices
                  question={ask}
                  chosen={predictions[index]}
                  onChoose={(choice) => (send({ type: 'predict', choice }), isReading && next())}
                />
              )}
              {suggestions && (
                <Suggestions suggestions={suggestions} followed={suggestionsFollowed} onFollow={follow} />
              )}
              {goals && <Goals key={index} goals={goals} met={goalsMet} />}
            </div>
          )}
        </ValuesContext>
      </div>
      {Object.entries(values ?? {}).map(
        ([name, value]) =>
          typeof value === 'object' &&
          value &&
          'meant' in value && (
            <p key={name} className="lesson-aside" role="alert" data-tone="suspicion">
              {text.misspelt(name, value.meant)}
            </p>
          ),
      )}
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
            className={(ask ?? awaited) !== undefined && isReading ? 'button' : 'button primary'}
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
