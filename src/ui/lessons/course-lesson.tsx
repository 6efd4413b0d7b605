import { type ReactElement, useEffect, useState } from 'react';
import { LESSON_IDS } from '../../lessons/course.ts';
import { useText } from '../text/text.ts';
import LessonCard from './lesson-card.tsx';
import { useProgress } from './progress.ts';
import { LESSON_TEXT } from './text.ts';

/** The lesson on the lab page, where one of the course counts as done at its end and leads to the next. */
export default function CourseLesson(): ReactElement {
  const id = /^#\/lesson\/(.+)/.exec(location.hash)?.[1];
  return <LessonCard ending={id && <Ending id={id} />} />;
}

function Ending({ id }: { id: string }): ReactElement {
  const text = useText(LESSON_TEXT);
  // The address changes a moment before the lesson does, so this runs for the id that it came with alone.
  const [ownId] = useState(id);
  useEffect(
    () => void useProgress.setState(({ done }) => ({ done: [...new Set([...done, ownId])] })),
    [ownId],
  );
  const following = LESSON_IDS[LESSON_IDS.indexOf(ownId) + 1];
  return (
    <a className="button primary" href={following ? `#/lesson/${following}` : '#/lessons'}>
      {following ? text.nextLesson : text.course}
    </a>
  );
}
