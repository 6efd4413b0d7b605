import type { ReactElement } from 'react';
import type { Avalanche } from '../../../lab/app/pictures/avalanche.ts';
import { formatRate } from '../../common/format.ts';
import { Caption, type CaptionTone } from '../../picture/caption.tsx';
import { useText } from '../../text/text.ts';
import type { Side } from '../use-sides.ts';
import { AVALANCHE_TEXT } from './text.ts';
import { isOverloaded, useAvalanche } from './use-avalanche.ts';

type Captions = typeof AVALANCHE_TEXT.en.captions;

/** What the remedy came to is told once this long has passed since the keys went. */
const VERDICT_AFTER_MS = 2000;

function tell(text: Captions, own: Avalanche): [CaptionTone, string] {
  const { cliff, nowMs, peakRate, capacity, keys } = own;
  if (!cliff) {
    const isCalm = !isOverloaded(own) && keys.every(({ endsMs }) => endsMs === Infinity);
    return isCalm ? ['recovery', text.calm] : ['plain', text.live];
  }
  if (cliff.atMs > nowMs + 1) return ['suspicion', text.soon];
  const fell = text.fell[cliff.cause];
  return isOverloaded(own)
    ? ['fault', `${fell} ${text.spike(formatRate(peakRate), formatRate(capacity))}`]
    : ['suspicion', fell];
}

function hasEveryKey({ keys }: Avalanche): boolean {
  return keys.every(({ spans }) => spans.at(-1)?.state === 'fresh');
}

function tellBeside({ beside }: Captions, { run, answer }: Side<Avalanche>, own: Avalanche): string {
  if (!answer) return '';
  const { cliff, failed, isSlope } = answer;
  if (isOverloaded(answer) && hasEveryKey(answer) && !hasEveryKey(own) && answer.load.at(-1)?.rate === 0)
    return beside.recovered;
  if (isOverloaded(answer))
    return run.remedies.jitter && cliff && cliff.cause !== 'expired' ? beside.noHelp : '';
  if (failed > 0) return run.remedies.rateLimit ? beside.turnedAway : '';
  return cliff ? beside.shielded : isSlope ? beside.slope : '';
}

export default function AvalancheCaption(): ReactElement {
  const { captions } = useText(AVALANCHE_TEXT);
  const [{ answer: own }, other] = useAvalanche();
  const [tone, sentence] = own ? tell(captions, own) : (['plain', ''] as const);
  const hasVerdict = own?.cliff && isOverloaded(own) && own.nowMs >= own.cliff.atMs + VERDICT_AFTER_MS;
  return (
    <Caption tone={tone}>
      {sentence} {hasVerdict && other && tellBeside(captions, other, own)}
    </Caption>
  );
}
