import { beforeAll, expect, test } from 'vitest';
import { loadEngines } from '../../redis/profiles/engines.ts';
import { DEFAULT_ENGINE, ENGINE_NAMES } from '../../shared/engines.ts';
import { recorded } from './import/running/testing.ts';
import { imported, notesOf } from './import/testing.ts';

beforeAll(loadEngines);

/** Like the config that comes with a server, it spells out nearly every directive. These are what the real one reported. */
function everyDirectiveOf(engine) {
  const [, output] = /> CONFIG GET \S+\n([^]*?)^127\.0\.0\.1:\d+> /m.exec(recorded(`sentinel-${engine}`));
  const pairs = [...output.matchAll(/(.+)\n(.*)\n/g)].filter(([, , value]) => value !== '');
  return pairs.map(([, name, value]) => `${name} ${name === 'proc-title-template' ? `"${value}"` : value}\n`);
}

test.each(ENGINE_NAMES)('a config with every directive of %s is imported, as that engine', (engine) => {
  const lines = everyDirectiveOf(engine);
  expect(lines.length).toBeGreaterThan(150);
  const files = { 'server.conf': lines.join('') };
  expect(notesOf(files, 'refused')).toEqual([]);
  expect(imported(files).scenario.topology.engine ?? DEFAULT_ENGINE).toBe(engine);
});

test('a warning comes before the many lines about the rest of such a config', () => {
  const { notes } = imported({
    'master.conf': `${everyDirectiveOf(DEFAULT_ENGINE).join('')}bind 10.0.0.1\nport 6379\nrequirepass a`,
    'replica.conf': 'bind 10.0.0.2\nreplicaof 10.0.0.1 6379\nmasterauth b',
  });
  const statuses = notes.map(({ status }) => status);
  const firstHarmless = statuses.findIndex((status) => ['assumed', 'notModelled', 'used'].includes(status));
  expect(statuses).toContain('warning');
  expect(statuses.lastIndexOf('warning')).toBeLessThan(firstHarmless);
});
