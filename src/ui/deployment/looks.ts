import type { Row } from '../../lab/deployment/drill/report.ts';

/** An outcome shows as a mark as well as a colour. */
export interface Look {
  tone: string;
  mark: string;
}

export const LOOKS = {
  pass: { tone: 'recovery', mark: '✓' },
  fail: { tone: 'fault', mark: '✕' },
  unknown: { tone: 'suspicion', mark: '?' },
  refused: { tone: 'fault', mark: '!' },
  pending: { tone: 'plain', mark: '…' },
} satisfies Record<string, Look>;

export function lookOf({ verdict }: Row): Look {
  return verdict === 'recovers' ? LOOKS.pass : verdict === 'dependsOnResolver' ? LOOKS.unknown : LOOKS.fail;
}
