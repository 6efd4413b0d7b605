import type { EngineName } from '../../shared/engines.ts';
import { isMapping } from '../../shared/mapping.ts';
import { fromArray, fromText } from '../../sim/bytes.ts';
import { withEngines } from '../../redis/profiles/engines.ts';
import { LIMITS } from '../limits.ts';
import { checkScenarioWith } from './check.ts';
import { fromLink, isLink } from './link.ts';
import { refuse } from './problems.ts';
import type { Scenario } from './schema.ts';
import { refuseUnusedHosts } from './unused-hosts.ts';

const UNREADABLE = '\ufffd';

/** What a command line adds to a scenario. */
export interface ReadingOptions {
  /** In place of the topology's. */
  engine?: EngineName;
  realClients?: readonly string[];
}

/** From an object, from YAML or JSON text, or from a link. Rejects with an InputError. */
export async function readScenario(
  source: unknown,
  { engine, realClients = [] }: ReadingOptions = {},
): Promise<Scenario> {
  const check = (input: unknown): Scenario => checkScenarioWith(realClients, withEngine(input, engine));
  if (typeof source !== 'string' || isLink(source)) {
    const input = typeof source === 'string' ? await fromLink(source) : source;
    return withEngines(() => check(input));
  }
  // Only text is held to this. A program may fill a host later, and a saved run may have lost the step that did.
  const checkWritten = (input: unknown): Scenario => {
    const scenario = check(input);
    refuseUnusedHosts(scenario, realClients);
    return scenario;
  };
  const { checkText } = await import('./yaml-text.ts');
  return withEngines(() => checkText(source, checkWritten));
}

/** Before the scenario is checked, as the engine decides which directives it may have. */
function withEngine(input: unknown, engine: EngineName | undefined): unknown {
  const applies = engine && isMapping(input) && isMapping(input.topology);
  return applies ? { ...input, topology: { ...(input.topology as object), engine } } : input;
}

/** The text of a scenario file. Rejects with an InputError if decoding it lost more than comments. */
export async function scenarioTextOf(bytes: Uint8Array): Promise<string> {
  if (bytes.length > LIMITS.fileBytes)
    refuse(`the file is longer than ${LIMITS.scenarioCharacters.toLocaleString('en')} characters`);
  const { decodeText } = await import('../../shared/decode-text.ts');
  const text = decodeText(bytes);
  // A file may also hold that character on purpose, as a saved run does after someone has typed it.
  if (text.includes(UNREADABLE) && !fromArray(bytes).includes(fromText(UNREADABLE))) {
    const { refuseValuesWith } = await import('./yaml-text.ts');
    refuseValuesWith(UNREADABLE, text, 'this is not UTF-8 text; save the file as UTF-8');
  }
  return text;
}
