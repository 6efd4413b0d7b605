import { COMPOSE_WHY } from '../compose-reasons.ts';
import type { Report } from '../report.ts';
import { isLoopbackName } from '../site.ts';
import type { Run } from './run.ts';

/** Compose never starts a service that waits for another to be healthy, if that one's check cannot pass. */
export function reportHealthChecks(runs: readonly Run[], report: Report): void {
  const needed = runs.filter(({ launches, sent }) => launches.length > 0 || !sent.isEmpty);
  for (const run of runs.filter(failsItsCheck)) {
    const { name, field, project } = run.setup.service;
    const isAwaited = needed.some(
      ({ setup: { service } }) =>
        service.project === project &&
        service.field.get('depends_on', name, 'condition').text === 'service_healthy',
    );
    if (isAwaited) report.add('unknown', field.get('healthcheck').place, name, COMPOSE_WHY.neverHealthy);
  }
}

/** It asks at a port where nothing listens, or it wants a PONG and gives no password. */
function failsItsCheck({ launches, setup: { service, environment } }: Run): boolean {
  const test = service.field.get('healthcheck', 'test').texts.join(' ');
  const [, host = 'localhost'] = /\s-h (\S+)/.exec(test) ?? [];
  const [, port = '6379'] = /\s-p (\S+)/.exec(test) ?? [];
  const isOwn = isLoopbackName(host) || host === service.name;
  if (launches.length === 0 || !/-cli\b(?!.*\s-[su] )/.test(test) || !isOwn || !Number(port)) return false;
  const asked = launches.find(({ instance }) => instance.port === Number(port))?.instance;
  const hasPassword = /\s(-a|--pass) |CLI_AUTH/.test(test) || environment.has('REDISCLI_AUTH');
  return !asked || (Boolean(asked.value('requirepass')) && !hasPassword && /grep.*PONG/.test(test));
}
