// Many projects build their images with `docker build`, and their Compose file gives only the images' names.
import { baseOf, type Files, folderOf, normalPath, type SourceFile } from '../files.ts';

/** How an image is taken to have been built. Both are paths among the given files. */
export interface Recipe {
  dockerfile: SourceFile;
  context: string;
}

const BUILD_LINE = /\b(?:docker|podman)(?: image| buildx)? build\s(.*)/g;
const TAKES_VALUE = /^(-[tf]|--(tag|file|build-arg|platform|target|network))$/;

/** Without its tag. */
function repositoryOf(image: string): string {
  return image.replace(/:[^/]*$/, '');
}

/** What tells one name from the others in a project about Redis: `acme/redis-sentinel` and `Dockerfile.sentinel` agree. */
function stemOf(name: string): string {
  return name.toLowerCase().replace(/redis|valkey|docker(file)?|[\W_]/g, '');
}

function inOwnFolder(dockerfile: SourceFile): Recipe {
  return { dockerfile, context: folderOf(dockerfile.path) };
}

/** By a `docker build -t` line in a script, a Makefile or a README. */
function statedRecipesOf(image: string, spares: readonly SourceFile[], files: Files): Recipe[] {
  return files.ofKind('script').flatMap(({ path, text }) =>
    [...text.replace(/\\\r?\n/g, ' ').matchAll(BUILD_LINE)].flatMap(([, line]) => {
      const words = line
        .split(/[;&|`#]/)[0]
        .replace(/["']/g, '')
        .trim()
        .split(/[\s=]+/);
      const after = (option: RegExp): string | undefined =>
        words.find((_, at) => option.test(words[at - 1] ?? ''));
      if (repositoryOf(after(/^(-t|--tag)$/) ?? '') !== repositoryOf(image)) return [];
      const operand = words.findLast(
        (word, at) => !word.startsWith('-') && !TAKES_VALUE.test(words[at - 1] ?? ''),
      );
      const context = normalPath(folderOf(path), operand ?? '.');
      const wanted = normalPath(folderOf(path), after(/^(-f|--file)$/) ?? `${operand ?? '.'}/Dockerfile`);
      return spares.flatMap((dockerfile) => (dockerfile.path === wanted ? { dockerfile, context } : []));
    }),
  );
}

/** `spares` are the Dockerfiles for Redis that no service builds. */
export function recipeOf(image: string, spares: readonly SourceFile[], files: Files): Recipe | undefined {
  const stated = statedRecipesOf(image, spares, files);
  if (new Set(stated.map(({ dockerfile }) => dockerfile)).size === 1) return stated[0];
  const stem = stemOf(baseOf(repositoryOf(image)));
  const namesakes = spares.filter(
    ({ path }) => stem && (stemOf(baseOf(path)) || stemOf(baseOf(folderOf(path).slice(0, -1)))) === stem,
  );
  return namesakes.length === 1 ? inOwnFolder(namesakes[0]) : undefined;
}

/** For the one image of a project that is not known: the one Dockerfile in its folder. */
export function onlyRecipeIn(folder: string, spares: readonly SourceFile[]): Recipe | undefined {
  const inside = spares.filter(({ path }) => path.startsWith(folder));
  return inside.length === 1 ? inOwnFolder(inside[0]) : undefined;
}
