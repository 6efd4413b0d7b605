import type { Feature } from '../../server/feature.ts';
import { commandGroup } from '../group.ts';
import { gettingCommands } from './getting.ts';
import { settingCommands } from './setting.ts';

export const strings: Feature = {
  commands: [commandGroup('string', 'string', gettingCommands, settingCommands)],
};
