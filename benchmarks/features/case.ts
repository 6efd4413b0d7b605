import { type Case, type Figure, rounded } from '../case.ts';
import { JOBS, Round } from './jobs.ts';
import { watching } from './sentinels.ts';
import { labStage, realStage, servedStage, type Stage } from './stages.ts';

const [USUAL, TENFOLD] = [10_000, 100_000];
/** The first round has to compile, and the best of each size counts. */
const SIZES = [USUAL, TENFOLD, USUAL];
/** Ten times the work, at up to twice the cost apiece for cache misses and garbage collection. */
export const MOST_GROWTH = 20;

/** By what was timed, and then by size. */
type Seconds = Map<string, Record<number, number>>;

const isPicked = (name: string): boolean => new RegExp(process.env.JOBS ?? '').test(name);

async function timeJobs(start: () => Promise<Stage>): Promise<Seconds> {
  const best: Seconds = new Map();
  const stage = await start();
  try {
    for (const [name, job] of Object.entries(JOBS)) {
      if (!isPicked(name)) continue;
      for (const size of SIZES) {
        const round = new Round(stage, size);
        await round.ask('FLUSHDB');
        await job(round);
        for (const [what, seconds] of round.seconds)
          best.set(what, {
            ...best.get(what),
            [size]: Math.min(seconds, best.get(what)?.[size] ?? Infinity),
          });
      }
    }
  } finally {
    await stage.stop();
  }
  return best;
}

/** The server's larger features, by CPU time. JOBS, a regular expression, picks some. */
export const features: Case = async () => {
  const stages = [await timeJobs(labStage), await timeJobs(servedStage), await timeJobs(realStage)];
  const figures = [...stages[0].keys()].map((what): Figure => {
    const [lab, served, real] = stages.map((each) => each.get(what) ?? {});
    const growths = [lab, served, real].map((seconds) => seconds[TENFOLD] / seconds[USUAL]);
    const ratios = [USUAL, TENFOLD].map((size) => `${rounded(real[size] / served[size])}×`);
    return {
      what,
      measured:
        `lab ${rounded(lab[TENFOLD] * 1000)} ms, serve ${rounded(served[TENFOLD] * 1000)} ms; ` +
        `serve ${ratios.join(' and ')} Redis; time grows ${rounded(growths[0])}× and ${rounded(growths[1])}× ` +
        `(Redis ${rounded(growths[2])}×)`,
      target: `≤ ${MOST_GROWTH}×`,
      isMet: Math.max(growths[0], growths[1]) <= MOST_GROWTH,
    };
  });
  return isPicked('sentinels') ? [...figures, await watching()] : figures;
};
