import type { Bytes } from '../../sim/bytes.ts';
import type { Host } from '../../sim/host.ts';
import { SECOND } from '../../sim/time.ts';
import type { RedisClient } from '../library/client.ts';
import type { Request } from '../library/request.ts';

interface CounterOptions {
  client: RedisClient;
  key: Bytes;
  isResting: () => boolean;
  onDone: (request: Request) => void;
}

/** From time 0, sets a key to 1, 2, 3 and so on, once a second, so that single writes can be followed. */
export function startCounter(host: Host, { client, key, isResting, onDone }: CounterOptions): void {
  let [acknowledged, isWaiting] = [0, false];
  const timer = host.timer(() => {
    timer.start(SECOND);
    if (isWaiting || isResting()) return;
    isWaiting = true;
    // A number that failed is sent again, so a gap in the numbers always means a loss.
    client.send(['SET', key, String(acknowledged + 1)], key, true, (request) => {
      isWaiting = false;
      if (request.outcome === 'ok') acknowledged++;
      onDone(request);
    });
  });
  timer.start(Math.max(0, -host.nowNs()));
}
