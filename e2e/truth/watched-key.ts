import { History } from '../../src/lab/history/history.ts';
import { conclusionProbe, watchedKeyProbe } from '../../src/lab/probes/election/probe.ts';
import { Run } from '../../src/lab/run.ts';
import { checkScenario } from '../../src/lab/scenario/check.ts';
import { ask } from './topologies/asking.ts';
import { topologyScenario } from './topologies/scenario.ts';
import { compareConclusion } from './topologies/conclusion.ts';
import { Witness } from './topologies/witness.ts';

/** It is in the slots of m1, which most faults strike. */
const KEY = 'orders';
const LOOK_MS = 500;

/** Plays one seed with a counter, and holds each card's value and word, and the conclusion, against the servers and the client's own record. */
export async function compareWatchedKey(
  seed: number,
): Promise<{ mismatches: string[]; standings: Set<string>; conclusions: Set<string> }> {
  const base = topologyScenario(seed);
  const load = base.load?.map((each, index) => ({ ...each, rate: 1, ...(index === 0 && { counter: KEY }) }));
  const run = new Run(checkScenario({ ...base, load }));
  const [history, witness] = [new History(run), new Witness(run)];
  /** Each SET of the counter, with the server that answered OK. */
  const sent: { value: string; takenBy: string | undefined }[] = [];
  run.world.requestDone.on((_, { key, args, outcome, address }) => {
    const takenBy = outcome === 'ok' && address ? run.world.nodeAt(address)?.name : undefined;
    if (key === KEY) sent.push({ value: args[2], takenBy });
  });
  // The next number, and one that failed, may have reached more than one master.
  const isUnique = (value: unknown): boolean => sent.filter((each) => each.value === value).length === 1;
  const [mismatches, standings, conclusions] = [[] as string[], new Set<string>(), new Set<string>()];

  for (let nowMs = LOOK_MS / 2 + 50; nowMs < (base.until ?? 0); nowMs += LOOK_MS) {
    await run.advanceTo(nowMs * 1e6);
    const { copies = {} } =
      watchedKeyProbe.fromJournal({ history, transcript: run.transcript, nowMs }, {}) || {};
    const running = witness.statements().filter(({ isRunning }) => isRunning);
    const values = new Map(
      running.map(({ node }) => [node.name, (ask(node, 'GET', KEY) as string | null) ?? undefined]),
    );
    const complain = (problem: string): unknown => mismatches.push(`at ${nowMs} ms, ${problem}`);
    const conclusion = conclusionProbe.fromJournal({ history, transcript: run.transcript, nowMs }, {});
    if (conclusion) compareConclusion(conclusion, witness).forEach(complain);
    if (conclusion) conclusions.add(conclusion.kind);
    for (const [name, value] of values)
      if (copies[name]?.value !== value) complain(`${name} shows ${copies[name]?.value}, and has ${value}`);
    for (const [name, { value, standing, lost = [] }] of Object.entries(copies)) {
      if (standing) standings.add(standing);
      const others = [...values].filter(([other]) => other !== name).map(([, each]) => each);
      const isReplica = running.some(({ node, follows }) => node.name === name && follows);
      if (standing === 'copied' && !isReplica) complain(`${name} is called a copy, and is no replica`);
      if (
        standing === 'copied' &&
        running.every(({ node }) => node.isUp) &&
        values.size === Object.keys(copies).length &&
        !others.includes(value)
      )
        complain(`${value} is called copied on ${name}, and nobody else has it`);
      if ((standing === 'stranded' || standing === 'only') && isUnique(value) && others.includes(value))
        complain(`${value} is said to be only on ${name}, and another server has it`);
      for (const each of lost) {
        if (!sent.some(({ value: told, takenBy }) => told === each && takenBy))
          complain(`${each} is called lost on ${name}, and was never acknowledged`);
        if (isUnique(each) && [...values.values()].includes(each))
          complain(`${each} is called lost, and can be read`);
      }
    }
    const latest = sent.findLast(({ takenBy }) => takenBy);
    const isGone =
      latest?.takenBy &&
      values.has(latest.takenBy) &&
      [...values.values()].every((value) => Number(value ?? 0) < Number(latest.value));
    const isEveryoneRunning = witness.statements().every(({ isRunning }) => isRunning);
    if (isGone && isEveryoneRunning && !Object.values(copies).some(({ lost }) => lost?.[1] === latest.value))
      complain(`${latest.value} was acknowledged and is on no server, and no card says so`);
  }
  return { mismatches, standings, conclusions };
}
