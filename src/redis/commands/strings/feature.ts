import type { Feature } from '../../server/feature.ts';
import { commandGroup } from '../group.ts';
import { counterCommands } from './counters.ts';
import { gettingCommands } from './getting.ts';
import { lcsCommand } from './lcs.ts';
import { rangeCommands } from './ranges.ts';
import { settingCommands } from './setting.ts';

export const strings: Feature = {
  commands: [
    commandGroup('string', 'string', gettingCommands, settingCommands, rangeCommands, counterCommands, [
      lcsCommand,
    ]),
  ],
};
