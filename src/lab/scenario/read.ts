import { checkScenario } from './check.ts';
import { fromLink, isLink } from './link.ts';
import type { Scenario } from './schema.ts';

/** From an object, from YAML or JSON text, or from a link. Rejects with an InputError. */
export async function readScenario(source: unknown): Promise<Scenario> {
  if (typeof source === 'string' && !isLink(source)) {
    const { checkText } = await import('./yaml-text.ts');
    return checkText(source, checkScenario);
  }
  return checkScenario(typeof source === 'string' ? await fromLink(source) : source);
}
