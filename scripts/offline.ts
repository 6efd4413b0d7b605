import type { Plugin } from 'vite';

/** The service worker, as text. It answers from its cache, but asks the network first for the page itself. */
function serviceWorker(files: readonly string[]): string {
  return `const FILES = ${JSON.stringify(files)};
const CACHE = 'redscope ' + registration.scope;
addEventListener('install', (event) => {
  skipWaiting();
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(FILES)));
});
addEventListener('activate', (event) => {
  const wanted = new Set(FILES.map((file) => new URL(file, location).href));
  const prune = async (cache) => Promise.all((await cache.keys()).map((old) => wanted.has(old.url) || cache.delete(old)));
  event.waitUntil(Promise.all([clients.claim(), caches.open(CACHE).then(prune)]));
});
addEventListener('fetch', (event) => {
  const { request } = event;
  const isPage = request.mode === 'navigate';
  const cached = () => caches.match(isPage ? './' : request, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(isPage ? fetch(request).catch(cached) : cached().then((response) => response ?? fetch(request)));
});
`;
}

/** Makes the built page work offline after one visit. */
export function offline(): Plugin {
  return {
    name: 'redscope-offline',
    enforce: 'post',
    generateBundle(_, bundle) {
      const files = ['./', 'icon.svg', ...Object.keys(bundle).filter((name) => name !== 'index.html')];
      this.emitFile({ type: 'asset', fileName: 'service-worker.js', source: serviceWorker(files) });
    },
  };
}
