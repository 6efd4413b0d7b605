import type { Feature } from '../../server/feature.ts';
import { setType } from '../../value-types/set.ts';
import { commandGroup } from '../group.ts';
import { algebraCommands } from './algebra.ts';
import { readingCommands } from './reading.ts';
import { writingCommands } from './writing.ts';

export const sets: Feature = {
  valueTypes: [setType],
  commands: [commandGroup('set', 'set', readingCommands, writingCommands, algebraCommands)],
};
