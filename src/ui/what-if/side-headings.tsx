import type { ReactElement } from 'react';
import type { Difference } from '../../lab/what-if/differences.ts';
import { WHAT_IF } from '../../shared/variants.ts';
import { countOf } from '../common/format.ts';
import { useProbe } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';
import { isAbsent, useWording } from './use-wording.ts';

/** More than this many differences do not fit a heading. */
const MOST_TOLD = 2;

const TEXT = defineText({
  en: {
    asItIs: 'As it is',
    colon: ': ',
    whatIf: 'What if',
    question: (clauses: string) => ` ${clauses}?`,
    named: (name: string) => ` (${name})`,
    nothing: 'nothing differs',
    and: ' and ',
    more: (count: number) => `, with ${countOf(count, 'more change')}`,
    absent: (step: string) => `There is no step in which ${step}, so changing it does nothing.`,
    skipped: (step: string, count: number) =>
      `${count > 1 ? `${count} steps` : 'A step'} could not be done here, ${count > 1 ? 'last the one' : 'the one'} in which ${step}`,
  },
  zh: {
    asItIs: '现状',
    colon: '：',
    whatIf: '如果',
    question: (clauses) => ` ${clauses}，会怎样？`,
    named: (name) => `（${name}）`,
    nothing: '没有任何不同',
    and: '，并且',
    more: (count) => `，另有 ${count} 处改动`,
    absent: (step) => `没有“${step}”这一步，所以改变它不起作用。`,
    skipped: (step, count) => `这次运行跳过了${count > 1 ? ` ${count} 个步骤，最后一个是` : ''}“${step}”`,
  },
});

export function MainHeading({ differences }: { differences: Difference[] }): ReactElement {
  const text = useText(TEXT);
  const { original } = useWording();
  const clauses = differences.slice(0, MOST_TOLD).flatMap((each) => original(each) ?? []);
  return (
    <h2>
      <span>{text.asItIs + (clauses.length > 0 ? text.colon : '')}</span>
      {clauses.join(text.and)}
    </h2>
  );
}

export function VariantHeading({
  name,
  differences,
}: {
  name: string;
  differences: Difference[];
}): ReactElement {
  const text = useText(TEXT);
  const { changed } = useWording();
  const untold = differences.length - MOST_TOLD;
  const clauses = differences.slice(0, MOST_TOLD).map(changed).join(text.and) || text.nothing;
  return (
    <h2>
      <span>{text.whatIf}</span>
      {text.question(clauses + (untold > 0 ? text.more(untold) : ''))}
      {name !== WHAT_IF && <small>{text.named(name)}</small>}
    </h2>
  );
}

/** Says where the variant has not done what its heading, or the main run, would make one think. */
export function VariantNote({ differences }: { differences: Difference[] }): ReactElement | undefined {
  const text = useText(TEXT);
  const { ofStep } = useWording();
  const skipped = useProbe('outcome', {})?.skipped;
  const absent = differences.find(isAbsent);
  if (!skipped && !absent) return undefined;
  return (
    <p className="run-side-note" role="status">
      {absent && text.absent(ofStep(absent.from))}{' '}
      {skipped && text.skipped(ofStep(skipped.step), skipped.count) + text.colon + skipped.reason}
    </p>
  );
}
