// The page's workers all start from this one script, so that the engine is built and downloaded once.
import { expose } from 'comlink';
import { exposeLab } from './expose-lab.ts';

type Methods = Record<string, (...args: unknown[]) => unknown>;

/** Its code is fetched by its first call. */
const lazyImporter = new Proxy<Methods>(
  {},
  {
    get:
      (_, method: string) =>
      async (...args: unknown[]) =>
        ((await import('./deployment.ts')).importer as unknown as Methods)[method](...args),
  },
);

if (self.name === 'importer') expose(lazyImporter);
else exposeLab();
