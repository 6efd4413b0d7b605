import type { Conclusion } from '../../../src/lab/history/conclusion.ts';
import type { Statement, Witness } from './witness.ts';

/** Holds the caption that stays after a fault against the servers' roles and the clients' own record. */
export function compareConclusion(conclusion: Conclusion, witness: Witness): string[] {
  if (conclusion.kind === 'stuck') return [];
  const statementOf = (name: string): Statement | undefined =>
    witness.statements().find(({ node }) => node.name === name);
  const isMaster = (name: string): boolean =>
    statementOf(name)?.isRunning === true && !statementOf(name)?.follows;
  const { replacement } = conclusion;
  const masters =
    conclusion.kind === 'twoMasters' ? conclusion.masters : replacement ? [replacement.successor] : [];
  const outage = conclusion.kind === 'over' && conclusion.outage;
  const heir = replacement && statementOf(replacement.successor)?.node.address;
  return [
    ...masters.map((name) => !isMaster(name) && `${name} is called a master, and is none`),
    replacement?.hasRejoined &&
      statementOf(replacement.master)?.follows !== `${heir?.host}:${heir?.port}` &&
      `${replacement.master} is called a replica of ${replacement.successor}, and does not follow it`,
    outage &&
      !witness.requests.some(({ outcome, startMs }) => outcome !== 'ok' && startMs >= outage.fromMs - 1e-3) &&
      'requests are said to have failed, and none did',
  ].filter((problem) => typeof problem === 'string');
}
