import type { Obstacle, Rebuilding } from '../../shared/building.ts';
import type { Refusal } from '../actions/offer.ts';
import type { Move } from './move.ts';
import type { BuildText } from './text.ts';

/** Where a run cannot be played again as a cluster, a new cluster can still start from its keys. */
export function refusalFor(
  obstacle: Obstacle,
  change: Rebuilding,
  text: BuildText,
): { refusal: Refusal; fallback?: Move } {
  const isAboutReplay = ['commandFails', 'keyLost', 'notAlone'].includes(obstacle.kind);
  const refusal = {
    message: sentenceOf(obstacle, text),
    quote: obstacle.kind === 'commandFails' ? `${obstacle.command}\n${obstacle.error}` : undefined,
  };
  return 'cluster' in change && isAboutReplay
    ? { refusal, fallback: { sentence: text.keysOnly, change: { cluster: 'keysOnly' } } }
    : { refusal };
}

function sentenceOf(obstacle: Obstacle, text: BuildText): string {
  switch (obstacle.kind) {
    case 'commandFails':
      return text.commandFails;
    case 'keyLost':
      return text.keyLost(obstacle.key);
    case 'fixedHost':
      return text.fixedHost(obstacle.name);
    case 'hostIsNamed':
      return text.hostIsNamed(obstacle.host);
    case 'notAlone':
      return text.notAlone;
    case 'noRunningMaster':
      return text.masterIsDown;
    case 'keysOnSeveral':
      return text.keysOnSeveral(obstacle.masters);
    case 'otherDatabase':
      return text.otherDatabase(obstacle.index);
  }
}
