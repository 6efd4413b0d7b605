import { splitCommand } from '../compose/command.ts';
import type { Field } from '../compose/field.ts';
import { interpolate } from '../compose/interpolation.ts';
import { type Line, normalPath } from '../files.ts';
import type { Place } from '../report.ts';
import { OPEN_MODE } from '../shell/file-programs.ts';
import type { Call, Status } from '../shell/program.ts';
import { textAt } from '../shell/text.ts';
import { unknownValue, type Variables } from '../variables.ts';
import type { Budget } from './budget.ts';
import { type ContainerFiles, userNamed } from './file-system.ts';
import { type Image, imageNamed, wordsAt } from './images.ts';
import { shellAlone } from './shell-alone.ts';

interface Instruction {
  verb: string;
  rest: string;
  /** The lines under a `<<EOF`. */
  hereDocument: string | undefined;
  place: Place;
}

export const INSTALLER = /^(apk|apt|apt-get|yum|dnf|microdnf|install_packages)$/;

/** Acts out a Dockerfile, and gives the image of its last stage or of the build's `target`. */
export function built(
  build: Field,
  lines: readonly Line[],
  newFiles: () => ContainerFiles,
  budget: Budget,
): Image | undefined {
  const [stages, globals] = [new Map<string, Image>(), new Map<string, string>()];
  let [image, args] = [undefined as Image | undefined, globals];
  for (const instruction of instructionsIn(lines)) {
    const { verb, rest, place } = instruction;
    const known = new Map([
      ...(verb === 'FROM' ? globals : args),
      ...((verb !== 'FROM' && image?.variables) || []),
    ]);
    const words =
      listIn(rest) ??
      splitCommand(quotingOperators(interpolate(rest, (name) => known.get(name) ?? '')))?.words ??
      [];
    const operands = words.filter((word) => !word.startsWith('--'));
    if (verb === 'ARG') {
      for (const [name, value] of pairsIn(words))
        args.set(name, build.get('args', name).text ?? value ?? globals.get(name) ?? '');
    } else if (verb === 'FROM') {
      const [name = '', , alias = ''] = operands;
      const base = stages.get(name);
      image = base
        ? { ...base, files: base.files.clone(), variables: new Map(base.variables) }
        : imageNamed({ value: name, place }, newFiles());
      stages.set(alias, image);
      args = new Map();
    } else if (image && verb === 'RUN') run(instruction, image, known, budget);
    else if (image && (verb === 'COPY' || verb === 'ADD')) copy(instruction, words, image, build);
    else if (image) describe(instruction, words, image);
  }
  return build.has('target') ? stages.get(build.get('target').text ?? '') : image;
}

function describe({ verb, rest, place }: Instruction, words: string[], image: Image): void {
  const program = wordsAt(place, ...(listIn(rest) ?? ['sh', '-c', rest]));
  if (verb === 'CMD') image.command = program;
  else if (verb === 'USER') image.user = userNamed(words[0] ?? '');
  else if (verb === 'WORKDIR') {
    image.folder = normalPath(image.folder || '/', words[0] ?? '');
    image.files.makeFolder(image.folder, image.user);
  } else if (verb === 'ENTRYPOINT') {
    image.entrypoint = program;
    if (image.command?.place === image.name.place) image.command = undefined;
  } else if (verb === 'ENV') {
    const pairs = words[0]?.includes('=') ? pairsIn(words) : [[words[0], words.slice(1).join(' ')]];
    for (const [name = '', value = ''] of pairs) image.variables.set(name, value);
  }
}

function copy(
  { hereDocument, place }: Instruction,
  words: string[],
  { files, folder }: Image,
  build: Field,
): void {
  const option = (name: string): string | undefined =>
    words.find((word) => word.startsWith(`--${name}=`))?.split('=')[1];
  const sources = words.filter((word) => !word.startsWith('--'));
  const written = sources.pop() ?? '';
  const path = normalPath(folder || '/', written);
  const owners = [option('chown') ?? 'root', ...(OPEN_MODE.test(option('chmod') ?? '') ? ['*'] : [])];
  if (hereDocument !== undefined) {
    files.put(path, textAt(place, hereDocument), place);
    for (const owner of owners) files.allow(path, owner, false);
  } else if (option('from') !== undefined) {
    files.isListed = false;
    if (files.kindOf(path) === 'file') files.put(path, textAt(place, unknownValue(path)), place);
  } else {
    const [target, context] = [/(^|\/)\.?$/.test(written) ? `${path}/` : path, build.get('context')];
    for (const source of sources)
      files.copy(
        {
          base: context.origin.folder,
          source: `./${normalPath(context.text ?? '.', `./${source}`)}`,
          target,
          place,
        },
        owners,
      );
  }
}

/** A build is taken to succeed. A program that is not known matters only for the files that it is given. */
function run(
  { rest, hereDocument, place }: Instruction,
  image: Image,
  variables: Variables,
  budget: Budget,
): void {
  const otherProgram = ({ shell, name, args }: Call): Status => {
    if (INSTALLER.test(name)) image.hasPackages = true;
    if (!INSTALLER.test(name) || args.some((arg) => /redis|valkey/.test(arg))) image.files.isListed = false;
    if (!/^(dos2unix|ln)$/.test(name)) shell.spoil(args);
    return 0;
  };
  const command = rest.replace(/^(--\S+\s+)+/, '');
  const script =
    hereDocument === undefined
      ? command
      : command.startsWith('<<')
        ? hereDocument
        : `${command}\n${hereDocument}${markerIn(command)}`;
  const shell = shellAlone(image.files, budget, {
    folder: image.folder,
    user: image.user,
    variables,
    dialect: image.isAlpine ? 'ash' : 'dash',
    otherProgram,
    doubt: () => void (image.files.isListed = false),
  });
  const words = listIn(command) ?? ['sh', '-c', script];
  shell.toEnd(() => shell.start(words, { input: undefined, output: [] }, place));
}

function markerIn(text: string): string | undefined {
  return /(?<!<)<<-?["']?(\w+)/.exec(text)?.[1];
}

/** No shell reads an instruction's words, so these are plain characters there. */
function quotingOperators(text: string): string {
  return text.replace(/"(?:\\.|[^"\\])*"|'[^']*'|([;&|<>()`])/g, (whole, operator?: string) =>
    operator ? `\\${operator}` : whole,
  );
}

function pairsIn(words: readonly string[]): [name: string, value: string | undefined][] {
  return words.map((word) => {
    const [name, ...value] = word.split('=');
    return [name, value.length > 0 ? value.join('=') : undefined];
  });
}

/** Docker reads anything but a JSON list as a line for the shell. */
function listIn(text: string): string[] | undefined {
  try {
    const list: unknown = JSON.parse(text);
    return Array.isArray(list) ? list.map(String) : undefined;
  } catch {
    return undefined;
  }
}

function instructionsIn(lines: readonly Line[]): Instruction[] {
  const instructions: Instruction[] = [];
  for (let index = 0; index < lines.length; index++) {
    const { file, line } = lines[index];
    let { text } = lines[index];
    while (text.trimEnd().endsWith('\\') && index + 1 < lines.length)
      text = text.trimEnd().slice(0, -1) + lines[++index].text;
    const [, verb = '', rest = ''] = /^\s*(\w+)\s+(.*)/.exec(text) ?? [];
    const marker = markerIn(rest);
    let hereDocument = marker && '';
    while (marker && ++index < lines.length && lines[index].text.trim() !== marker)
      hereDocument += `${lines[index].text}\n`;
    instructions.push({ verb: verb.toUpperCase(), rest: rest.trim(), hereDocument, place: { file, line } });
  }
  return instructions;
}
