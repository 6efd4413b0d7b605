import { isMapping } from '../../../shared/mapping.ts';
import { spellValue } from '../../conditions/spelling.ts';
import type { Edit } from '../drill/report.ts';
import { say } from '../words.ts';

/** Each field that differs between two parts of a scenario, which stand at that path. */
export function scenarioEdits(before: unknown, after: unknown, path: readonly string[]): Edit[] {
  if (JSON.stringify(before) === JSON.stringify(after)) return [];
  const isListOfMappings = [before, after].every((each) => Array.isArray(each) && each.every(isMapping));
  if (isListOfMappings || [before, after].every((each) => each === undefined || isMapping(each))) {
    const [old, fresh] = [before ?? {}, after ?? {}] as Record<string, unknown>[];
    return Object.keys({ ...old, ...fresh }).flatMap((key) =>
      scenarioEdits(old[key], fresh[key], [...path, key]),
    );
  }
  const holder = path.slice(0, -1).join('.');
  const lineOf = (value: unknown): string | undefined =>
    value === undefined ? undefined : `${path.at(-1)}: ${spellValue(value)}`;
  return [
    {
      where: say(`In the scenario, under ${holder}`, `场景的 ${holder} 下`),
      from: lineOf(before),
      to: lineOf(after),
    },
  ];
}
