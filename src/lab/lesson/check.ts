import type { CheckedAction } from '../scenario/action-schema.ts';
import type { Inventory } from '../scenario/inventory.ts';
import { checkCondition } from '../scenario/condition-schema.ts';
import { type Path, type Problem, shown } from '../scenario/problems.ts';
import type { Caption, Lesson, RawLesson } from './schema.ts';

type ActionChecker = (input: unknown, at: Path) => CheckedAction | undefined;

/** Gives the lesson with its conditions and actions checked, and adds what is wrong to `problems`. */
export function checkLesson(
  lesson: RawLesson,
  variants: readonly string[],
  inventory: Inventory,
  checkAction: ActionChecker,
  problems: Problem[],
): Lesson {
  const refuse = (path: Path, message: string): number => problems.push({ path, message });
  const conditionAt = (path: Path, input: unknown): unknown =>
    checkCondition(input, inventory, path, problems);

  function checkCaption(raw: RawLesson['captions'][number], index: number): Caption {
    const at = ['lesson', 'captions', index];
    const { when, values, goals, ask, select, rival } = raw;
    if (index === 0 && (raw.at || when !== undefined))
      refuse([...at, raw.at ? 'at' : 'when'], 'the first caption stands at time 0, and waits for nothing');
    if (select) problems.push(...inventory.expectEver(select, [...at, 'select']));
    if (rival !== undefined && !variants.includes(rival))
      refuse(
        [...at, 'rival'],
        `expected the name of a variant (${variants.join(', ') || 'there are none'}), but found ${shown(rival)}`,
      );
    if (ask && ask.answer > ask.choices.length)
      refuse([...at, 'ask', 'answer'], `expected the number of a choice, up to ${ask.choices.length}`);
    if (ask && index === lesson.captions.length - 1)
      refuse([...at, 'ask'], 'a question needs a caption after it, which gives the answer');
    const figures = Object.entries(values ?? {}).map(([name, input]) => {
      const path = [...at, 'values', name];
      if (Object.hasOwn(Object(input) as object, 'figure')) return [name, conditionAt(path, input)];
      return [name, refuse(path, `expected a figure, such as { figure: outage }, but found ${shown(input)}`)];
    });
    const actions = raw.try?.map((input, place) => {
      const action = typeof input === 'string' ? { run: input, node: select ?? 'm1' } : input;
      return checkAction(action, [...at, 'try', place]);
    });
    return {
      ...raw,
      ...(when !== undefined && { when: conditionAt([...at, 'when'], when) }),
      ...(values && { values: Object.fromEntries(figures) as unknown }),
      ...(actions && { try: actions }),
      ...(goals && {
        goals: goals.map((goal, place) => ({
          ...goal,
          when: conditionAt([...at, 'goals', place, 'when'], goal.when),
        })),
      }),
    } as Caption;
  }

  if (lesson.captions.length === 0) refuse(['lesson', 'captions'], 'expected at least one caption');
  return { ...lesson, captions: lesson.captions.map(checkCaption) };
}
