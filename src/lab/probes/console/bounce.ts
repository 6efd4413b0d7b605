import { ReplyError } from '../../../redis/protocol/reply.ts';
import { encodeCommand } from '../../../redis/protocol/encode.ts';
import { type Redirect, redirectOf } from '../../../clients/library/redirect.ts';
import { OPERATOR } from '../../world/world.ts';
import type { ProbeContext } from '../probe.ts';

export interface Bounce extends Pick<Redirect, 'code' | 'slot'> {
  id: number;
  /** The node that turned the command away, and the one that it named. */
  from: string;
  to: string;
  isFollowed: boolean;
}

const SHOWN_FOR_MS = 5000;
const MOST_SEARCHED = 2000;
const ASKING = encodeCommand(['ASKING']);

/** The redirect that the operator's last command met, read from the wire. */
export const bounceProbe = {
  fromJournal({ history, nowMs }: ProbeContext, _: object): Bounce | false {
    const recent = history.messages.notable.between(nowMs - SHOWN_FOR_MS, nowMs, MOST_SEARCHED);
    const at = recent.findLastIndex(
      ({ kind, to }) => to === OPERATOR && (kind === 'moved' || kind === 'ask'),
    );
    if (at < 0) return false;
    const { id, from, payload } = recent[at];
    const error = new ReplyError((payload as string).slice(1).split('\r')[0]);
    const redirect = redirectOf(error, { host: from, port: 0 });
    const to = redirect && history.names.ofAddress(redirect.address.host, redirect.address.port);
    const later = recent
      .slice(at)
      .filter((message) => message.from === OPERATOR && message.payload !== ASKING);
    if (!redirect || !to || later.length > 1 || later.some((message) => message.to !== to)) return false;
    return { id, from, to, code: redirect.code, slot: redirect.slot, isFollowed: later.length > 0 };
  },
};
