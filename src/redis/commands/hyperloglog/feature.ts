import type { Feature } from '../../server/feature.ts';
import { commandGroup } from '../group.ts';
import { countingCommands } from './counting.ts';
import { debuggingCommands } from './debugging.ts';

export const hyperloglog: Feature = {
  commands: [commandGroup('hyperloglog', 'hyperloglog', countingCommands, debuggingCommands)],
};
