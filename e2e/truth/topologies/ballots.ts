import type { Ballots } from '../../../src/lab/probes/election/ballots.ts';
import type { Witness } from './witness.ts';

/** Holds each candidate's tally on the stage against the votes that crossed the wire. */
export function compareBallots(
  { kind, rounds, votesNeeded, isOrdered, successor }: Ballots,
  witness: Witness,
): string[] {
  const problems = rounds.flatMap(({ epoch, candidates, outcome }) =>
    candidates.flatMap(({ name, voters, needed }) => {
      const seen = witness.elections.find((each) => each.candidate === name && each.epoch === epoch);
      const unsent = voters.filter(
        (voter) => !seen?.voters.has(voter) && !(kind === 'sentinel' && voter === name),
      );
      const reachedCount = new Set([...(seen?.voters ?? []), ...voters]).size;
      return [
        unsent.length > 0 &&
          `the votes of ${unsent.join()} are in the tally of ${name}, and never reached it`,
        (outcome === 'split' || outcome === 'short') &&
          voters.length >= needed &&
          witness.isAwake(name) &&
          `nobody is said to be able to win epoch ${epoch}, and ${name} has ${voters.length} of ${needed}`,
        outcome === 'open' &&
          witness.isAwake(name) &&
          voters.length < reachedCount &&
          `${reachedCount} votes have reached ${name}, and its tally has ${voters.length}`,
      ];
    }),
  );
  const last = rounds.at(-1);
  const winner = last?.candidates.find(({ isWon }) => isWon);
  return [
    ...problems,
    winner && !isOrdered && winner.voters.length < votesNeeded && `${winner.name} won below the line`,
    successor !== undefined &&
      !witness.promotions.some(({ node }) => node.name === successor) &&
      !witness.statements().some(({ node, follows }) => node.name === successor && !follows) &&
      `${successor} is called the new master, and was never promoted`,
  ].filter((problem) => typeof problem === 'string');
}
