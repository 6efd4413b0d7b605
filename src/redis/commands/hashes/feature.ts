import type { Feature } from '../../server/feature.ts';
import { hashType } from '../../value-types/hash.ts';
import { commandGroup } from '../group.ts';
import { readingCommands } from './reading.ts';
import { writingCommands } from './writing.ts';

export const hashes: Feature = {
  valueTypes: [hashType],
  commands: [commandGroup('hash', 'hash', readingCommands, writingCommands)],
};
