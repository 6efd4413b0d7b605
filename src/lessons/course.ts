/** The lessons in order. Each is the file of its name in course/. */
export const CHAPTERS = [{ title: { en: 'Start here', zh: '从这里开始' }, ids: ['sentinel-failover'] }];

export const LESSON_IDS = CHAPTERS.flatMap(({ ids }) => ids);

/** A lesson's scenario, as YAML. */
export async function lessonSource(id: string): Promise<string> {
  if (!LESSON_IDS.includes(id))
    throw new Error(`There is no lesson ${JSON.stringify(id)}. The lessons are ${LESSON_IDS.join(', ')}.`);
  return ((await import(`./course/${id}.yaml?raw`)) as { default: string }).default;
}
