import react from '@vitejs/plugin-react';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';
import { chunks } from './scripts/chunks.ts';
import { courseOutline } from './scripts/course-outline.ts';
import { fontSubset } from './scripts/font-subset.ts';
import { guestScript } from './scripts/guest-script.ts';

const pathOf = (file: string): string => fileURLToPath(new URL(file, import.meta.url));

/** Leaves all of `whole-worker.ts` in one module. */
function wholeWorker(): Plugin {
  let isWhole = false;
  return {
    name: 'redscope-whole-worker',
    options: ({ input }) => void (isWhole = JSON.stringify(input).includes('whole-worker')),
    outputOptions: (options) => (isWhole ? { ...options, codeSplitting: false } : null),
  };
}

/**
 * The widget. Its styles, fonts and Lua are all inside JavaScript modules, so it runs from any origin and under a
 * strict CSP. `embed.js` is for a script tag, and `bundled.js` for a bundler.
 */
export default defineConfig({
  plugins: [react(), fontSubset(), courseOutline(), guestScript()],
  base: './',
  publicDir: false,
  define: { 'process.env.NODE_ENV': '"production"' },
  resolve: {
    alias: {
      '#lua-binary': pathOf('src/embed/files-from-page.ts'),
      '#sandbox-files': pathOf('src/embed/files-from-page.ts'),
    },
  },
  worker: {
    format: 'es',
    plugins: () => [wholeWorker()],
    rolldownOptions: { output: { minify: true, topLevelVar: false } },
  },
  build: {
    outDir: 'dist/page/embed',
    target: 'es2023',
    lib: { entry: { embed: 'src/embed/embed.ts', bundled: 'src/embed/bundled.ts' }, formats: ['es'] },
    rolldownOptions: {
      output: {
        minify: true,
        codeSplitting: chunks({
          shell: 'src/embed/mount.tsx',
          lab: 'src/ui/widget/lab-figure.tsx',
          ring: 'src/ui/widget/ring-figure.tsx',
        }),
      },
      checks: { bundlerTimings: false },
    },
  },
});
