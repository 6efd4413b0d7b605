import { parse } from 'yaml';
import { LESSON_IDS, lessonSource } from './course.ts';

type Translated = Record<'en' | 'zh', string>;

export interface Outline {
  id: string;
  title: Translated;
  summary: Translated;
}

/** What each lesson of the course says of itself. */
export function outlines(): Promise<Outline[]> {
  return Promise.all(
    LESSON_IDS.map(async (id) => {
      const { title, summary } = (parse(await lessonSource(id)) as { lesson: Outline }).lesson;
      return { id, title, summary };
    }),
  );
}
