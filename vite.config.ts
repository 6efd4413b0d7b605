import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { chunks } from './scripts/chunks.ts';
import { courseOutline } from './scripts/course-outline.ts';
import { fontSubset } from './scripts/font-subset.ts';
import { guestScript } from './scripts/guest-script.ts';
import { licenses } from './scripts/licenses.ts';
import { manual } from './scripts/manual.ts';
import { offline } from './scripts/offline.ts';

/** The lab page. Its paths are relative, so it runs from any folder of any static host. */
export default defineConfig({
  base: './',
  plugins: [react(), fontSubset(), licenses(), manual(), courseOutline(), guestScript(), offline()],
  worker: {
    format: 'es',
    plugins: () => [guestScript()],
    rolldownOptions: {
      output: {
        // V8 folds a module's constants into hot loops only while they stay `const`.
        topLevelVar: false,
        // WebKit runs a worker's first module again when a later one imports it, so the lab is kept out of that module.
        codeSplitting: {
          groups: [
            {
              debugName: 'engine',
              name: (id, graph) => (graph.getModuleInfo(id)?.isEntry ? null : 'engine'),
              tags: ['$initial'],
            },
          ],
        },
      },
    },
  },
  build: {
    outDir: 'dist/page',
    target: 'es2023',
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 1000,
    rolldownOptions: {
      output: {
        codeSplitting: chunks({
          shell: 'src/ui/main.tsx',
          lab: 'src/ui/app/lab-screens.ts',
          ring: 'src/ui/sharding/ring-page.tsx',
        }),
      },
      checks: { bundlerTimings: false },
    },
  },
  server: { host: '127.0.0.1' },
  preview: { host: '127.0.0.1' },
});
