import type { ReactElement } from 'react';
import type { FeaturedHeartbeat } from '../../lab/gossip/heartbeats.ts';
import { defineText, useText } from '../text/text.ts';

const TEXT = defineText({
  en: {
    title: 'Inside one heartbeat',
    address: (from: string, to: string) => `From ${from} to ${to}`,
    alive: 'I am alive. Here is what I know of a few nodes:',
    more: (count: number) => `and ${count} more`,
  },
  zh: {
    title: '一个心跳里有什么',
    address: (from, to) => `${from} 发给 ${to}`,
    alive: '我还活着。顺便说说这几个节点的近况：',
    more: (count) => `另有 ${count} 个`,
  },
});

const MOST_NAMED = 4;

/** The example heartbeat, written out. */
export function HeartbeatLetter({ heartbeat }: { heartbeat: FeaturedHeartbeat }): ReactElement {
  const text = useText(TEXT);
  const { from, to, mentions } = heartbeat;
  return (
    <div className="gossip-letter-room">
      <section className="gossip-letter" aria-label={text.title}>
        <p className="muted">{text.title}</p>
        <div>
          <b>{text.address(from, to)}</b>
          <p>{text.alive}</p>
          <ul>
            {mentions.slice(0, MOST_NAMED).map((name, index) => (
              <li key={index}>{name}</li>
            ))}
            {mentions.length > MOST_NAMED && (
              <li data-is-rest="">{text.more(mentions.length - MOST_NAMED)}</li>
            )}
          </ul>
        </div>
      </section>
    </div>
  );
}
