import type { Feature } from '../server/feature.ts';
import { connectionCommands } from './connection-commands.ts';

export const admin: Feature = { commands: [connectionCommands] };
