import react from '@vitejs/plugin-react';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

/**
 * The widget. Its worker, styles, fonts and Lua are all inside JavaScript modules, so it runs from
 * any origin, under a strict CSP, and through any bundler.
 */
export default defineConfig({
  plugins: [react()],
  publicDir: false,
  define: { 'process.env.NODE_ENV': '"production"' },
  resolve: { alias: { '#lua-binary': fileURLToPath(new URL('src/embed/lua-binary.ts', import.meta.url)) } },
  worker: { format: 'es', rolldownOptions: { output: { codeSplitting: false, minify: true } } },
  build: {
    outDir: 'dist/page/embed',
    target: 'es2023',
    lib: { entry: { embed: 'src/embed/embed.ts' }, formats: ['es'] },
    rolldownOptions: { output: { minify: true } },
  },
});
