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
      input: { cli: 'src/cli/main.ts', index: 'src/index.ts' },
      output: { chunkFileNames: 'node/[name].js' },
    },
  },
});
