// What a thread does for the command. The build makes this file an entry point of its own.
import { type MessagePort, parentPort } from 'node:worker_threads';
import { withEngines } from '../../redis/profiles/engines.ts';
import { playLoss } from '../../lab/deployment/drill/trial.ts';
import { runToEnd } from '../../lab/report.ts';
import { InputError } from '../../lab/scenario/problems.ts';
import { counterexampleOf, playTrial } from '../../lab/search/trial.ts';

const JOBS = { runToEnd, playTrial, counterexampleOf, playLoss };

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
