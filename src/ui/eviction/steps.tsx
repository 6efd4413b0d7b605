import type { ReactElement } from 'react';
import type { Beat } from '../../lab/eviction/beats.ts';
import type { Census } from '../../lab/eviction/census.ts';
import { useText } from '../text/text.ts';
import { isRandom, isVolatile } from './policy.ts';
import { EVICTION_TEXT } from './text.ts';

/** What the policy does when memory is full, with the beat that is being told lit. */
export function Steps({ census, beat }: { census: Census; beat: Beat | undefined }): ReactElement {
  const { steps, briefSteps, noSteps } = useText(EVICTION_TEXT);
  const { policy, measure, samples } = census;
  if (policy === 'noeviction') return <p className="eviction-steps">{noSteps}</p>;
  const labels: [Exclude<Beat, 'done'>, string][] = isRandom(policy)
    ? [
        ['sample', steps.sample(1, isVolatile(policy))],
        ['evict', steps.evictIt],
      ]
    : [
        ['sample', steps.sample(samples, isVolatile(policy))],
        ['rank', steps.rank[measure]],
        ['evict', steps.evict[measure]],
      ];
  const current = labels.findIndex(([each]) => each === (beat === 'done' ? 'evict' : beat));
  return (
    <ol className="eviction-steps">
      {labels.map(([each, label], index) => (
        <li
          key={each}
          data-tone={each === 'evict' ? 'fault' : 'vote'}
          data-past={index < current}
          aria-current={index === current ? 'step' : undefined}
        >
          <b>{index + 1}</b> <span>{label}</span>{' '}
          <span>{label === steps.evict[measure] ? steps.evictTop : label}</span>{' '}
          <span>{briefSteps[each]}</span>
        </li>
      ))}
    </ol>
  );
}
