import { parseDocument } from 'yaml';
import type { Field } from './compose.ts';
import type { Placed } from './container.ts';
import type { ContainerFiles } from './container-files.ts';
import { baseOf, folderOf, type Line, linesOf, normalPath } from './files.ts';
import type { Findings } from './instance.ts';
import { splitCommand } from './shell.ts';
import { interpolate, type Variables } from './variables.ts';

/** What a Dockerfile says of the image that it builds. */
export interface Recipe {
  image?: Placed<string>;
  entrypoint?: Placed<string[]>;
  command?: Placed<string[]>;
  variables: Variables;
  /** The shell scripts of its RUN lines, which may write config files. */
  runs: Line[];
}

export function dockerfilePathOf(build: Field): string {
  return normalPath(
    build.text ?? build.get('context').text ?? '.',
    build.get('dockerfile').text ?? 'Dockerfile',
  );
}

/** Undefined when the Dockerfile was not given. What it copies goes into `container`. */
export function recipeOf(build: Field, container: ContainerFiles, { files }: Findings): Recipe | undefined {
  const base = folderOf(build.origin.file.path);
  const context = build.text ?? build.get('context').text ?? '.';
  const file = files.find(base, dockerfilePathOf(build));
  if (!file) return undefined;
  const recipe: Recipe = { variables: new Map(), runs: [] };
  for (const { text, ...place } of instructionsIn(linesOf(file))) {
    const [, verb = '', rest = ''] = /^\s*(\w+)\s+(.*)/.exec(text) ?? [];
    const listed = rest.startsWith('[')
      ? (parseDocument(rest, { schema: 'failsafe' }).toJS() as unknown)
      : undefined;
    const words = Array.isArray(listed)
      ? listed.map(String)
      : splitCommand(interpolate(rest, recipe.variables));
    const operands = words.filter((word) => !word.startsWith('--'));
    const program = { value: Array.isArray(listed) ? words : ['sh', '-c', rest], place };
    switch (verb.toUpperCase()) {
      case 'FROM':
        recipe.image = { value: operands[0] ?? '', place };
        break;
      case 'ENTRYPOINT':
        recipe.entrypoint = program;
        break;
      case 'CMD':
        recipe.command = program;
        break;
      case 'RUN':
        recipe.runs.push({ ...place, text: rest });
        break;
      case 'WORKDIR':
        container.workingFolder = normalPath(container.workingFolder, words[0] ?? '');
        break;
      case 'ARG':
      case 'ENV':
        for (const [name, ...value] of words[0]?.includes('=')
          ? words.map((word) => word.split('='))
          : [words])
          if (value.length > 0) recipe.variables.set(name, value.join('='));
        break;
      case 'ADD':
      case 'COPY':
        for (const from of operands.slice(0, -1)) {
          const to = operands.at(-1) as string;
          const isIntoFolder = /\.\w+$/.test(from) && !/\.\w+$/.test(to);
          const target = isIntoFolder ? `${to}/${baseOf(from)}` : to;
          container.mount({ base, source: `./${normalPath(context, from)}`, target, place });
        }
    }
  }
  return recipe;
}

function instructionsIn(lines: readonly Line[]): Line[] {
  const instructions: Line[] = [];
  for (const line of lines) {
    const last = instructions.at(-1);
    if (last?.text.trimEnd().endsWith('\\')) last.text = last.text.trimEnd().slice(0, -1) + line.text;
    else instructions.push({ ...line });
  }
  return instructions;
}
