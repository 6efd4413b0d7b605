import type { Feature } from '../../server/feature.ts';
import { stringType } from '../../value-types/string.ts';
import { commandGroup } from '../group.ts';
import { counterCommands } from './counters.ts';
import { gettingCommands } from './getting.ts';
import { lcsCommand } from './lcs.ts';
import { rangeCommands } from './ranges.ts';
import { settingCommands } from './setting.ts';

export const strings: Feature = {
  valueTypes: [stringType],
  commands: [
    commandGroup('string', 'string', gettingCommands, settingCommands, rangeCommands, counterCommands, [
      lcsCommand,
    ]),
  ],
};
