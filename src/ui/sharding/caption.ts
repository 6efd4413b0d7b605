import type { Comparison } from '../../sharding/comparison.ts';
import { keyCountsOf, nameIn, nameOfNode } from '../../sharding/placement.ts';
import { SCHEME_NAMES } from '../../sharding/schemes.ts';
import { hashTag } from '../../sharding/slots.ts';
import type { CaptionTone } from '../picture/caption.tsx';
import type { ShardingText } from './text.ts';

export function captionOf(
  { lastChange, outcomes, points }: Comparison,
  typedKey: string,
  { captions, names }: ShardingText,
): { tone: CaptionTone; sentence: string } {
  if (typedKey)
    return { tone: 'plain', sentence: hashTag(typedKey) === typedKey ? captions.typed : captions.tagged };
  if (!lastChange)
    return { tone: 'plain', sentence: points === 1 ? captions.opening : captions.virtual(points) };
  const { kind, id } = lastChange;
  const name = nameOfNode(id);
  const overloaded = SCHEME_NAMES.filter((each) => outcomes[each].stages.at(-1)?.fallenIds.length);
  if (overloaded.length > 0)
    return { tone: 'fault', sentence: captions.overloaded(overloaded.map((each) => names[each])) };
  const { placement } = outcomes.slots.stages[0];
  const sentence =
    kind === 'kill'
      ? captions.kill(name, nameIn(placement, id), keyCountsOf(placement).get(id) ?? 0)
      : captions[kind](name);
  return { tone: kind === 'kill' ? 'fault' : 'plain', sentence };
}
