import type { Feature } from '../../server/feature.ts';
import { commandGroup } from '../group.ts';
import { readingCommands } from './reading.ts';
import { writingCommands } from './writing.ts';

export const hashes: Feature = { commands: [commandGroup('hash', 'hash', readingCommands, writingCommands)] };
