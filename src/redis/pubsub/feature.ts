import type { Feature } from '../server/feature.ts';
import { pubsubCommands } from './commands.ts';
import { announceKeyEvents } from './notifications.ts';

export const pubsub: Feature = { commands: [pubsubCommands], install: announceKeyEvents };
