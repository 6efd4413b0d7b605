import { expect, test } from 'vitest';
import { imported, notesOf } from './testing.ts';

const MANIFEST = 'apiVersion: apps/v1\nkind: StatefulSet\nspec:\n  containers:\n    - image: redis:7.2\n';

test.each([
  ['store.yaml', MANIFEST],
  ['pasted', JSON.stringify({ apiVersion: 'v1', kind: 'Pod' }, undefined, 2)],
  ['pasted', 'architecture: replication\nauth:\n  password: hunter2\nsentinel:\n  enabled: true\n'],
  ['values-prod.yaml', 'replicas: 3\nimage: redis\n'],
])('%s for Kubernetes is refused once, with what to give instead', (name, content) => {
  const [refusal, ...others] = notesOf({ [name]: content }, 'refused');
  expect(refusal).toMatch(/Kubernetes.*CONFIG GET.*--commands kubectl/);
  expect(others).toEqual([]);
});

test('a config beside a manifest is not taken for the whole deployment, but a Compose file is', () => {
  const { scenario } = imported({ 'store.yaml': MANIFEST, 'redis.conf': 'appendonly yes' });
  expect(scenario.imported.unknowns).toContainEqual(expect.objectContaining({ subject: 'Kubernetes' }));
  const compose = 'services:\n  master:\n    image: redis:7.2\n';
  expect(notesOf({ 'k8s/store.yaml': MANIFEST, 'compose.yaml': compose }, 'unknown')).toEqual([]);
});
