import type { Bytes } from '../../sim/bytes.ts';
import { switchArgument } from '../admin/client-settings.ts';
import { integerArgument } from '../commands/arguments.ts';
import { SYNTAX_ERROR } from '../commands/errors.ts';
import { OK, type Reply, ReplyError } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import { type Tracker, Tracking } from './tracking.ts';

interface Options {
  words: Set<string>;
  redirectId: number;
  prefixes: Bytes[];
}

const MODES = ['bcast', 'optin', 'optout'] as const;
const DISABLE_FIRST =
  'before disabling tracking for this client, and then re-enabling it with a different mode.';

/** CLIENT TRACKING. Asking again changes the options and adds prefixes. */
export function setTracking(client: Client, args: Bytes[]): Reply {
  const options = readOptions(client, args);
  if (!switchArgument(args[2])) {
    client.server.existingPart(Tracking)?.stop(client);
    return OK;
  }
  const tracking = client.server.part(Tracking);
  const current = tracking.trackers.get(client);
  const problem = conflictIn(options, current) ?? overlapIn(options.prefixes, current?.prefixes ?? []);
  if (problem) throw new ReplyError(`ERR ${problem}`);
  const mode = MODES.find((each) => options.words.has(each)) ?? 'default';
  const added = mode === 'bcast' && options.prefixes.length === 0 ? [''] : options.prefixes;
  tracking.start({
    client,
    mode,
    redirectId: options.redirectId,
    isNoLoop: options.words.has('noloop'),
    prefixes: [...new Set([...(current?.prefixes ?? []), ...added])].sort(),
    isExcepting: current?.isExcepting ?? false,
    isRedirectBroken: false,
  });
  return OK;
}

function readOptions({ server }: Client, args: Bytes[]): Options {
  const options: Options = { words: new Set(), redirectId: 0, prefixes: [] };
  for (let index = 3; index < args.length; index++) {
    const word = args[index].toLowerCase();
    const hasValue = index + 1 < args.length;
    if (word === 'redirect' && hasValue) {
      if (options.redirectId !== 0)
        throw new ReplyError('ERR A client can only redirect to a single other client');
      options.redirectId = integerArgument(args[++index]);
      if (!server.clients.all.has(options.redirectId)) {
        throw new ReplyError('ERR The client ID you want redirect to does not exist');
      }
    } else if (word === 'prefix' && hasValue) {
      options.prefixes.push(args[++index]);
    } else if ([...MODES, 'noloop'].includes(word)) {
      options.words.add(word);
    } else {
      throw SYNTAX_ERROR;
    }
  }
  return options;
}

function conflictIn({ words, prefixes }: Options, current: Tracker | undefined): string | undefined {
  const [isBroadcast, isOptIn, isOptOut] = MODES.map((mode) => words.has(mode));
  if (!isBroadcast && prefixes.length > 0) return 'PREFIX option requires BCAST mode to be enabled';
  if (current && (current.mode === 'bcast') !== isBroadcast) {
    return `You can't switch BCAST mode on/off ${DISABLE_FIRST}`;
  }
  if (isBroadcast && (isOptIn || isOptOut)) return 'OPTIN and OPTOUT are not compatible with BCAST';
  if (isOptIn && isOptOut) return "You can't specify both OPTIN mode and OPTOUT mode";
  const isSwitching = (isOptIn && current?.mode === 'optout') || (isOptOut && current?.mode === 'optin');
  return isSwitching ? `You can't switch OPTIN/OPTOUT mode ${DISABLE_FIRST}` : undefined;
}

function overlapIn(added: readonly Bytes[], existing: readonly Bytes[]): string | undefined {
  for (const [index, prefix] of added.entries()) {
    const overlaps = (other: Bytes): boolean => other.startsWith(prefix) || prefix.startsWith(other);
    const old = existing.find(overlaps);
    const other = old ?? added.slice(index + 1).find(overlaps);
    if (other === undefined) continue;
    const which = old === undefined ? 'another provided' : 'an existing';
    return `Prefix '${prefix}' overlaps with ${which} prefix '${other}'. Prefixes for a single client must not overlap.`;
  }
  return undefined;
}
