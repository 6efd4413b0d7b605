import { resolve } from 'node:path';
import { normalizePath, type Rolldown } from 'vite';

/** The modules, as paths from the project's root, that begin each stage of the download. */
interface Roots {
  shell: string;
  lab: string;
  ring: string;
}

function importedFrom(root: string, graph: Rolldown.ChunkingContext): Set<string> {
  const found = new Set([normalizePath(resolve(root))]);
  for (const id of found)
    for (const imported of graph.getModuleInfo(id)?.importedIds ?? [])
      if (!imported.includes('/node_modules/')) found.add(imported);
  return found;
}

/**
 * Which modules travel together. Left alone, the bundler makes a file for each set of views that shares a module, and
 * a lab would come in fifty small files that compress badly. A library goes with the first group that uses it.
 */
export function chunks(roots: Roots): Rolldown.CodeSplittingOptions {
  const stages = new Map<keyof Roots, Set<string>>();
  const group = (
    name: string,
    priority: number,
    ...neededBy: (keyof Roots)[]
  ): Rolldown.CodeSplittingGroup => ({
    priority,
    name(id, graph) {
      for (const stage of neededBy)
        if (!stages.has(stage)) stages.set(stage, importedFrom(roots[stage], graph));
      return neededBy.every((stage) => stages.get(stage)?.has(id)) ? name : null;
    },
  });
  return {
    groups: [
      group('shell', 3, 'shell'),
      // The ring and the lab both use it, though none of the modules that they share does.
      { name: 'd3-array', priority: 2, test: /d3-array/ },
      group('picture-parts', 2, 'lab', 'ring'),
      group('lab', 1, 'lab'),
    ],
  };
}
