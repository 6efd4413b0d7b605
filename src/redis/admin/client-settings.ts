import type { Bytes } from '../../sim/bytes.ts';
import { SYNTAX_ERROR } from '../commands/errors.ts';
import { OK, type Reply, ReplyError } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';

/** These values stand in CLIENT LIST, whose fields are separated by spaces. */
export function listableArgument(arg: Bytes, subject = 'Client names'): Bytes {
  if (/^[!-~]*$/.test(arg)) return arg;
  throw new ReplyError(`ERR ${subject} cannot contain spaces, newlines or special characters.`);
}

export function switchArgument(arg: Bytes): boolean {
  if (!/^(on|off)$/i.test(arg)) throw SYNTAX_ERROR;
  return arg.toLowerCase() === 'on';
}

export function setName(client: Client, args: Bytes[]): Reply {
  client.name = listableArgument(args[2]);
  return OK;
}

export function setInfo(client: Client, [, , attribute, value]: Bytes[]): Reply {
  if (!/^lib-(name|ver)$/i.test(attribute)) throw new ReplyError(`ERR Unrecognized option '${attribute}'`);
  const field = attribute.toLowerCase() === 'lib-name' ? 'libraryName' : 'libraryVersion';
  client[field] = listableArgument(value, attribute);
  return OK;
}

export function setReplyMode(client: Client, args: Bytes[]): Reply | undefined {
  const mode = args[2].toLowerCase();
  if (mode !== 'skip') client.replyMode = switchArgument(mode) ? 'on' : 'off';
  else if (client.replyMode !== 'off') client.replyMode = 'skipNext';
  return mode === 'on' ? OK : undefined;
}

export function setNoEvict(client: Client, args: Bytes[]): Reply {
  client.isNoEvict = switchArgument(args[2]);
  return OK;
}

export function setNoTouch(client: Client, args: Bytes[]): Reply {
  client.isNoTouch = switchArgument(args[2]);
  return OK;
}
