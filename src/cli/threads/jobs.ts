// What a thread does for the command. The build makes this file an entry point of its own.
import { type MessagePort, parentPort } from 'node:worker_threads';
import { loadEngines, withEngines } from '../../redis/profiles/engines.ts';
import { answered } from '../../lab/challenge/answer.ts';
import { judgeSeed } from '../../lab/challenge/judge.ts';
import type { ChallengeScenario } from '../../lab/challenge/schema.ts';
import { playLoss } from '../../lab/deployment/drill/trial.ts';
import { runToEnd } from '../../lab/report.ts';
import { InputError } from '../../lab/scenario/problems.ts';
import { scenarioTextOf } from '../../lab/scenario/read.ts';
import type { Scenario } from '../../lab/scenario/schema.ts';
import { counterexampleOf, playTrial } from '../../lab/search/trial.ts';

async function readAnswer(given: ChallengeScenario, bytes: Uint8Array): Promise<Scenario> {
  await loadEngines();
  return answered(given, await scenarioTextOf(bytes));
}

const JOBS = { runToEnd, playTrial, counterexampleOf, playLoss, readAnswer, judgeSeed };

export type Jobs = typeof JOBS;
export type Answer = { result: unknown } | { refusal: string };

const port = parentPort as MessagePort;

async function answer([name, ...args]: [keyof Jobs, ...unknown[]]): Promise<Answer> {
  try {
    return {
      result: await withEngines(() => (JOBS[name] as (...all: unknown[]) => Promise<unknown>)(...args)),
    };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}

port.on('message', (call: [keyof Jobs]) => void answer(call).then((reply) => port.postMessage(reply)));
