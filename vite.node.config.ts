import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { courseOutline } from './scripts/course-outline.ts';
import { guestScript } from './scripts/guest-script.ts';

const pathOf = (file: string): string => fileURLToPath(new URL(file, import.meta.url));

/** The command line, and the Lab API, which imports nothing of Node and so can be bundled for a browser too. */
export default defineConfig({
  publicDir: false,
  plugins: [courseOutline(), guestScript()],
  resolve: {
    alias: {
      '#lua-binary': pathOf('src/embed/inlined-lua.ts'),
      '#sandbox-files': pathOf('src/embed/inlined-sandbox.ts'),
    },
  },
  ssr: { noExternal: ['quickjs-wasi'] },
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist',
    emptyOutDir: false,
    rolldownOptions: {
      input: {
        cli: 'src/cli/main.ts',
        jobs: 'src/cli/threads/jobs.ts',
        index: 'src/index.ts',
        react: 'src/embed/react.ts',
        markdown: 'src/markdown/index.ts',
        playwright: 'src/playwright/fixture.ts',
        vitest: 'src/vitest/index.ts',
      },
      external: ['redscope/embed', '@playwright/test', 'vitest'],
      // V8 folds a module's constants into hot loops only while they stay `const`.
      output: { topLevelVar: false, chunkFileNames: 'node/[name].js' },
    },
  },
});
