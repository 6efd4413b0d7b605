import { checkScenario } from './check.ts';
import type { Scenario } from './schema.ts';

/** From an object, or from YAML or JSON text. Rejects with an InputError. */
export async function readScenario(source: unknown): Promise<Scenario> {
  if (typeof source !== 'string') return checkScenario(source);
  const { checkText } = await import('./yaml-text.ts');
  return checkText(source, checkScenario);
}
