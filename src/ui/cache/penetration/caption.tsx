import type { ReactElement } from 'react';
import type { Penetration } from '../../../lab/app/pictures/penetration.ts';
import { Caption, type CaptionTone } from '../../picture/caption.tsx';
import { useText } from '../../text/text.ts';
import { useBot } from '../offers.tsx';
import type { Side } from '../use-sides.ts';
import { PENETRATION_TEXT } from './text.ts';
import { usePenetration } from './use-penetration.ts';

type Captions = typeof PENETRATION_TEXT.en.captions;

/** The first sentence stays for this many requests, which is long enough to read it. */
const FIRST_FEW = 10;

function tell(
  text: Captions,
  { absentCount, absentStops, hasRepeat, real, database }: Penetration,
  hasNewIds: boolean,
): [CaptionTone, string] {
  if (!database.isUp) return ['suspicion', text.databaseDown];
  if (absentCount === 0)
    return real.some(({ key, isCached }) => key && !isCached)
      ? ['suspicion', text.uncached]
      : ['recovery', text.calm];
  if (absentStops.database < absentCount) return ['plain', text.guarded(absentStops.database, absentCount)];
  if (hasNewIds) return ['fault', text.everNew];
  return hasRepeat && absentCount > FIRST_FEW ? ['fault', text.again] : ['suspicion', text.first];
}

function tellBeside(
  { beside }: Captions,
  { run: { remedies }, answer }: Side<Penetration>,
  hasNewIds: boolean,
): string {
  if (!answer || answer.absentCount <= FIRST_FEW) return '';
  if (answer.falseNegatives > 0) return beside.lostFilter;
  const { app, redis, pastRedis, database } = answer.absentStops;
  if (remedies.allowList && pastRedis > 0) return database === 0 ? beside.allowList : '';
  if (remedies.bloom && pastRedis > database)
    return database > 0 && !answer.wasRedisAway ? beside.falsePositives : beside.bloom;
  if (remedies.cacheNull && redis > 0) return beside.nulls;
  if (remedies.blockList) return beside.blockList;
  if (remedies.validate) return beside.validate;
  return remedies.cacheNull && hasNewIds && app === 0 ? beside.uselessNulls : '';
}

export default function PenetrationCaption(): ReactElement {
  const { captions } = useText(PENETRATION_TEXT);
  const { hasNewIds } = useBot();
  const [{ answer: own }, other] = usePenetration();
  const [tone, sentence] = own ? tell(captions, own, hasNewIds) : (['plain', ''] as const);
  return (
    <Caption tone={tone}>
      {sentence} {other && tone === 'fault' && tellBeside(captions, other, hasNewIds)}
    </Caption>
  );
}
