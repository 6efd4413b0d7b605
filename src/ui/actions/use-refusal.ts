import { useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import type { Refusal } from './offer.ts';
import { REFUSAL_TEXT } from './refusal-text.ts';
import type { Outcome } from './take-offer.ts';

/** Why something was refused at once or, as redis-cli may fail long after it was started, why that has failed since. */
export function useRefusal({ refusal, programId }: Outcome = {}): Refusal | undefined {
  const text = useText(REFUSAL_TEXT);
  const screen = useProbe('console', programId === undefined ? undefined : { isStatusOnly: true });
  const quote = screen?.status.programs.find(({ id }) => id === programId)?.refusal;
  return refusal ?? (quote === undefined ? undefined : { message: text.byCli, quote });
}
