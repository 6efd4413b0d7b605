import type { Bytes } from '../../sim/bytes.ts';
import { CLIENT, OWN_CONNECTION } from '../admin/client-commands.ts';
import type { CommandSpec } from '../commands/command.ts';
import { SYNTAX_ERROR } from '../commands/errors.ts';
import { MapReply, OK, type Reply, ReplyError, SetReply } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import type { Feature } from '../server/feature.ts';
import { setTracking } from './start.ts';
import { trackerOf } from './tracking.ts';

function caching(client: Client, args: Bytes[]): Reply {
  const tracker = trackerOf(client);
  if (!tracker) {
    throw new ReplyError(
      'ERR CLIENT CACHING can be called only when the client is in tracking mode with OPTIN or OPTOUT mode enabled',
    );
  }
  const answer = args[2].toUpperCase();
  if (answer !== 'YES' && answer !== 'NO') throw SYNTAX_ERROR;
  const mode = answer === 'YES' ? 'optin' : 'optout';
  if (tracker.mode !== mode) {
    throw new ReplyError(
      `ERR CLIENT CACHING ${answer} is only valid when tracking is enabled in ${mode.toUpperCase()} mode.`,
    );
  }
  tracker.isExcepting = true;
  return OK;
}

function trackingInfo(client: Client): Reply {
  const tracker = trackerOf(client);
  const mode = tracker?.mode ?? 'default';
  const flags = [
    tracker ? 'on' : 'off',
    mode !== 'default' && mode,
    tracker?.isExcepting && mode !== 'default' && (mode === 'optin' ? 'caching-yes' : 'caching-no'),
    tracker?.isNoLoop && 'noloop',
    tracker?.isRedirectBroken && 'broken_redirect',
  ];
  return MapReply.of({
    flags: new SetReply(flags.filter((flag) => typeof flag === 'string')),
    redirect: tracker?.redirectId ?? -1,
    prefixes: tracker?.prefixes ?? [],
  });
}

const subcommands: CommandSpec[] = [
  {
    ...OWN_CONNECTION,
    name: 'tracking',
    arity: -3,
    syntax:
      '<ON | OFF> [REDIRECT client-id] [PREFIX prefix [PREFIX prefix ...]] [BCAST] [OPTIN] [OPTOUT] [NOLOOP]',
    summary: 'Asks to be told when keys that this connection may have cached change.',
    run: setTracking,
  },
  {
    ...OWN_CONNECTION,
    name: 'caching',
    arity: 3,
    syntax: '<YES | NO>',
    summary: "Says whether the next command's keys are to be tracked.",
    run: caching,
  },
  {
    ...OWN_CONNECTION,
    name: 'getredir',
    summary: "Gives the id of the connection that gets this one's invalidations.",
    run: (client) => trackerOf(client)?.redirectId ?? -1,
  },
  {
    ...OWN_CONNECTION,
    name: 'trackinginfo',
    summary: "Describes this connection's tracking.",
    run: trackingInfo,
  },
];

export const tracking: Feature = {
  commands: [{ group: 'connection', commands: [{ ...CLIENT, subcommands }] }],
};
