import { defineConfig } from 'vite';

/** The command line and the Lab API, for Node. */
export default defineConfig({
  publicDir: false,
  build: {
    ssr: true,
    target: 'node20',
    outDir: 'dist',
    emptyOutDir: false,
    rolldownOptions: {
      input: {
        cli: 'src/cli/main.ts',
        index: 'src/index.ts',
        react: 'src/embed/react.ts',
        playwright: 'src/playwright/fixture.ts',
      },
      external: ['redscope/embed', '@playwright/test'],
      output: { chunkFileNames: 'node/[name].js' },
    },
  },
});
