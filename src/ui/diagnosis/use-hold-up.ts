import type { Explanation } from '../../shared/diagnosis.ts';
import { useProbe } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';

export const HOLD_UP_TEXT = defineText({
  en: {
    blocked: 'Why no failover?',
    waiting: 'Why no failover yet?',
    ofClient: 'Why do requests fail?',
    silent: 'Why still silent?',
    unsynced: 'Why not in sync?',
    why: 'Why?',
  },
  zh: {
    blocked: '为什么没有故障转移？',
    waiting: '为什么还没有故障转移？',
    ofClient: '请求为什么失败？',
    silent: '为什么还没有动静？',
    unsynced: '为什么没有同步？',
    why: '为什么？',
  },
});

/** A master that is out of service comes before a replica that cannot sync, and that before a silent link. */
export function useHoldUp(): (Explanation & { title: string }) | undefined {
  const text = useText(HOLD_UP_TEXT);
  const { diagnosis, silence, mismatch } = useProbe('findings', {}) ?? {};
  if (diagnosis?.client) return { ...diagnosis, title: text.ofClient };
  if (diagnosis)
    return { ...diagnosis, title: diagnosis.outlook === 'waiting' ? text.waiting : text.blocked };
  if (mismatch) return { title: text.unsynced, outlook: 'stuck', reasons: [{ kind: 'mismatch', mismatch }] };
  return silence && { title: text.silent, outlook: 'waiting', reasons: [{ kind: 'silence', ...silence }] };
}
