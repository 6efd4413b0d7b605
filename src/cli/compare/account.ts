import { Random } from '../../sim/random.ts';
import { DEFAULT_SETTINGS } from '../../sim/simulation.ts';
import { msToNs } from '../../sim/time.ts';
import { type PlainReply, toPlain } from '../../redis/protocol/plain.ts';
import { Run } from '../../lab/run.ts';
import type { Step } from '../../lab/scenario/action-schema.ts';
import { DEFAULT_UNTIL_MS, type Scenario } from '../../lab/scenario/schema.ts';
import type { LogLine } from '../../lab/transcript.ts';
import type { Exchange } from '../../lab/world/operator.ts';
import type { World } from '../../lab/world/world.ts';

/** What one run said, on either side. */
export interface Account {
  logs: LogLine[];
  /** One for each `run` step, masked. Undefined where none came. */
  replies: (string | undefined)[];
}

export function runStepsOf({
  steps = [],
  until = DEFAULT_UNTIL_MS,
}: Scenario): Extract<Step, { run: string }>[] {
  return steps.filter((step) => 'run' in step).filter(({ at }) => at <= until);
}

export async function labAccountOf(scenario: Scenario): Promise<Account> {
  // Redis counts some delays in whole seconds, and the real run starts anywhere within one.
  const epochMs = DEFAULT_SETTINGS.epochMs + new Random(`epoch/${scenario.seed}`).below(1000);
  const run = new Run(scenario, { epochMs });
  const exchanges: Exchange[] = [];
  run.world.operator.sent.on((exchange) => exchanges.push(exchange));
  await run.advanceTo(msToNs(scenario.until ?? DEFAULT_UNTIL_MS));
  return {
    logs: run.transcript.logs(),
    replies: exchanges.map(({ reply }) =>
      reply === undefined ? undefined : masked(toPlain(reply), run.world),
    ),
  };
}

/** A host and its port, in any of the ways that replies set them side by side. */
const ADDRESS =
  /(?<![\w.-])([a-z]\w*|\d+\.\d+\.\d+\.\d+)(?::|,port=|\nmaster_port:| port | )(\d{4,5})(?:@\d+)?\b/g;

/** A reply as text, without what must differ between two runs: addresses and random ids. */
export function masked(reply: PlainReply, world: World): string {
  return textOf(reply)
    .replaceAll('\r\n', '\n')
    .replace(/\b[\da-f]{40}\b/g, 'ID')
    .replace(
      ADDRESS,
      (address, host: string, port: string) => world.nodeAt({ host, port: Number(port) })?.name ?? address,
    )
    .trimEnd();
}

function textOf(reply: PlainReply): string {
  if (Array.isArray(reply)) return `[${reply.map(textOf).join(' ')}]`;
  return reply === null ? '(nil)' : typeof reply === 'object' ? `(error) ${reply.error}` : String(reply);
}
