/**
 * Shares jobs 0 to `count` - 1 among lanes, each of which does one at a time, and gives the first in order that has a result.
 * Later jobs are not begun once there is one.
 */
export async function firstOf<Lane, Result>(
  lanes: readonly Lane[],
  count: number,
  job: (lane: Lane, index: number) => Promise<Result | undefined>,
): Promise<{ index: number; result: Result } | undefined> {
  let first: { index: number; result: Result } | undefined;
  let nextIndex = 0;
  const work = async (lane: Lane): Promise<void> => {
    while (nextIndex < (first?.index ?? count)) {
      const index = nextIndex++;
      const result = await job(lane, index).catch((error: unknown) => {
        nextIndex = count;
        throw error;
      });
      if (result !== undefined && index < (first?.index ?? count)) first = { index, result };
    }
  };
  await Promise.all(lanes.map(work));
  return first;
}

/**
 * Shares all the jobs among the lanes, and hands on their results in order, each as soon as it can be.
 * Nothing is begun or handed on after a result that `isLast`.
 */
export async function inOrder<Lane, Result>(
  lanes: readonly Lane[],
  count: number,
  job: (lane: Lane, index: number) => Promise<Result>,
  take: (result: Result, index: number) => void | Promise<void>,
  isLast: (result: Result) => boolean = () => false,
): Promise<void> {
  const waiting = new Map<number, Result>();
  let nextIndex = 0;
  await firstOf(lanes, count, async (lane, index) => {
    const own = await job(lane, index);
    waiting.set(index, own);
    while (waiting.has(nextIndex)) {
      const takenIndex = nextIndex;
      const result = waiting.get(takenIndex) as Result;
      waiting.delete(takenIndex);
      nextIndex = isLast(result) ? count : takenIndex + 1;
      await take(result, takenIndex);
    }
    return isLast(own) || undefined;
  });
}
