import { defineConfig } from 'vitest/config';
import { courseOutline } from './scripts/course-outline.ts';

const WITH_FIXTURE = ['src/vitest/*.test.ts', 'e2e/clients/*.test.ts', 'e2e/truth/programs.test.ts'];
/** These take every lesson, challenge or fault in turn, or wait in real time. `npm run verify -- long` runs them. */
const LONG = [
  'e2e/{chaos,course,deployments,truth}/*.test.ts',
  'e2e/cli/{challenges,docs,search,serve-clients,serve-under-strain,tutorials,vitest}.test.ts',
  'src/lab/deployment/{drill,fix}/*.test.ts',
  'src/lab/deployment/import/running/verdicts.test.ts',
  'src/lab/{overload,locks/episodes,search/search}.test.ts',
  'src/lessons/{caching,challenges/challenges,incidents/incidents}.test.ts',
];
const NOT_OURS = '**/node_modules/**';

export default defineConfig({
  plugins: [courseOutline()],
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: 'lab',
          include: ['src/**/*.test.{ts,tsx}', '{e2e,against-redis}/**/*.test.ts'],
          exclude: [...WITH_FIXTURE, ...LONG, NOT_OURS],
          // The engine keeps no global state, so files can share a worker and load it once.
          isolate: false,
        },
      },
      {
        extends: true,
        test: { name: 'long', include: LONG, exclude: [...WITH_FIXTURE, NOT_OURS], isolate: false },
      },
      // `redscope/vitest` changes Node's built-ins for good, so its tests get workers of their own.
      { extends: true, test: { name: 'fixture', include: WITH_FIXTURE } },
    ],
    maxWorkers: '100%',
    testTimeout: 60_000,
  },
});
