import type { ReactElement } from 'react';
import { Named } from '../common/named.tsx';
import { useFrame, useNow } from '../state/hooks.ts';
import { UNFIT_TEXT } from '../text/refusals.ts';
import { useText } from '../text/text.ts';
import { diagnose } from './diagnose.ts';
import { DIAGNOSIS_TEXT } from './text.ts';
import './diagnosis.css';

export function WhyNoFailover(): ReactElement | null {
  const text = useText(DIAGNOSIS_TEXT);
  const diagnosis = diagnose({
    mode: useFrame(({ scenario }) => scenario.topology.mode),
    members: useFrame((frame) => frame.members),
    names: useFrame((frame) => frame.names),
    nowMs: useNow(100),
    unfit: useText(UNFIT_TEXT),
    text,
  });
  if (!diagnosis) return null;
  const title = diagnosis.isStuck ? text.stuck : text.early;
  return (
    <section className="diagnosis" aria-label={title} data-tone={diagnosis.isStuck ? 'fault' : 'suspicion'}>
      <h2 className="toned">{title}</h2>
      <p>
        <Named>{diagnosis.sentences.join(' ')}</Named>
      </p>
    </section>
  );
}
