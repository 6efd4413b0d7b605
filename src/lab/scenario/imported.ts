import * as z from 'zod/mini';
import { fields, flag, oneOf, text, whole } from './fields.ts';

/** What a deployment's files say of a node, besides its settings. `command` is the line that starts it. */
const FACTS = [
  'command',
  'image',
  'configFile',
  'storage',
  'restart',
  'networks',
  'ports',
  'failsAt',
] as const;
export type Fact = (typeof FACTS)[number];

const PLACE_FIELDS = { file: text, line: z.optional(whole(1, Number.MAX_SAFE_INTEGER)) };
const place = fields(PLACE_FIELDS);

const source = fields({
  ...PLACE_FIELDS,
  /** Without this, it is a line of a config file. */
  as: z.optional(oneOf('flag', 'variable', 'live')),
  /** The variable's name, or the directive's where the files spell it another way. */
  spelling: z.optional(text),
});

const nodeSources = fields({
  /** Its Compose service, its config file, or the line that mentions it. */
  at: place,
  /** Where a setting that it lacks would go. */
  additions: z.optional(source),
  /** By directive, as the scenario spells it: `replicaof`, `monitor`, `down-after-milliseconds`. */
  settings: z.optional(z.record(z.string(), source, 'a file and line for each directive')),
  facts: z.optional(z.partialRecord(z.enum(FACTS), place, `a file and line for any of ${FACTS.join(', ')}`)),
});

const unknown = fields({
  ...PLACE_FIELDS,
  subject: text,
  why: fields({ en: text, zh: text }),
  /** It hides no node or setting, so it could spoil a pass but could not explain a failure. */
  onlyAddsTrouble: z.optional(flag),
});

/** What an import knows beyond the topology. It has no effect on a run. */
export const importedSchema = fields({
  /** What was not understood, and could change the outcome. */
  unknowns: z.optional(z.array(unknown, 'a list of what was not understood')),
  /** Nodes share a host only because one Compose file is taken to be one machine. */
  assumesOneMachine: z.optional(flag),
  sources: z.optional(z.record(z.string(), nodeSources, 'sources by node')),
});

export type ImportRecord = z.output<typeof importedSchema>;
export type Unknown = z.output<typeof unknown>;
export type Source = z.output<typeof source>;
export type NodeSources = z.output<typeof nodeSources>;
