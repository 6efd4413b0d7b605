import { createHash } from 'node:crypto';
import type { Plugin } from 'vite';

/**
 * The service worker, as text. It answers from its caches, but asks the network first for the page itself.
 *
 * Each release has a cache of its own. A tab that was opened before a new release still loads its own
 * scripts on demand, and the server no longer has them, so older caches stay until no such tab is left.
 */
function serviceWorker(files: readonly string[], entry: string, release: string): string {
  return `const FILES = ${JSON.stringify(files)};
const ENTRY = ${JSON.stringify(entry)};
const FAMILY = 'redscope ' + registration.scope;
const CACHE = FAMILY + ' ${release}';

async function fill() {
  // The browser's own cache, or one on the way, may still hold the last release's page.
  const page = await fetch('./', { cache: 'reload' });
  if (!(await page.clone().text()).includes(ENTRY)) throw new Error('The page is of another release');
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: 'no-cache' })));
  await cache.put('./', page);
}

/** Once the only open page is one of this release, nobody needs the earlier ones. */
async function dropEarlierReleases(clientId) {
  const pages = await clients.matchAll({ includeUncontrolled: true });
  if (pages.some(({ id, url }) => id !== clientId && url.startsWith(registration.scope))) return;
  const names = (await caches.keys()).filter((name) => name === FAMILY || name.startsWith(FAMILY + ' '));
  await Promise.all(names.slice(0, Math.max(0, names.indexOf(CACHE))).map((name) => caches.delete(name)));
}

async function answer(request) {
  const own = (key) => caches.match(key, { cacheName: CACHE, ignoreVary: true });
  if (request.mode === 'navigate') return fetch(request, { cache: 'no-cache' }).catch(() => own('./'));
  return (await own(request)) ?? (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

addEventListener('install', (event) => {
  skipWaiting();
  event.waitUntil(fill());
});
addEventListener('activate', (event) => event.waitUntil(clients.claim()));
addEventListener('fetch', (event) => {
  if (event.request.url === new URL(ENTRY, location).href) event.waitUntil(dropEarlierReleases(event.clientId));
  event.respondWith(answer(event.request));
});
`;
}

/** Makes the built page work offline after one visit. */
export function offline(): Plugin {
  return {
    name: 'redscope-offline',
    enforce: 'post',
    generateBundle(_, bundle) {
      const files = ['icon.svg', ...Object.keys(bundle).filter((name) => name !== 'index.html')];
      const entry = Object.values(bundle).find(
        (output) => output.type === 'chunk' && output.name === 'shell',
      );
      if (!entry) this.error('The page has no shell');
      // The names of the scripts and styles hold hashes of their contents.
      const release = createHash('sha256').update(files.join()).digest('hex').slice(0, 12);
      const source = serviceWorker(files, entry.fileName, release);
      this.emitFile({ type: 'asset', fileName: 'service-worker.js', source });
    },
  };
}
