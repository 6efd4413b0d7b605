import type { Feature } from '../../server/feature.ts';
import { commandGroup } from '../group.ts';
import { bitfieldCommands } from './bitfield.ts';
import { bitopCommand } from './bitop.ts';
import { singleBitCommands } from './single-bits.ts';

export const bitmaps: Feature = {
  commands: [commandGroup('bitmap', 'bitmap', singleBitCommands, bitfieldCommands, [bitopCommand])],
};
