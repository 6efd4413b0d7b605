/**
 * Which seeds get each of the rarer kinds of fault: those that leave this remainder when divided by `every`.
 * A seed's topology is chosen by a remainder too. These divisors share no factor with that one, so every topology meets every fault.
 */
const TURNS = {
  packetLoss: { every: 3, remainder: 0 },
  newAddress: { every: 5, remainder: 3 },
  lostZone: { every: 7, remainder: 0 },
  outOfMemory: { every: 7, remainder: 2 },
  killedChild: { every: 7, remainder: 4 },
};

export function isTurnOf(fault: keyof typeof TURNS, seed: number): boolean {
  const { every, remainder } = TURNS[fault];
  return seed % every === remainder;
}
