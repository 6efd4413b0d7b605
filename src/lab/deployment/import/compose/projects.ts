// Which files and services Compose would take. Each folder with Compose files of its own is one project.
import { COMPOSE_WHY } from '../compose-reasons.ts';
import { baseOf, COMPOSE_NAME, type Files, folderOf, normalPath, type SourceFile } from '../files.ts';
import type { Findings } from '../instance.ts';
import { WHY } from '../reasons.ts';
import { NOWHERE, Report } from '../report.ts';
import { unknownValue } from '../variables.ts';
import type { Field } from './field.ts';
import { type Assignment, assignmentsIn, type Lookup } from './interpolation.ts';
import { Loader } from './loader.ts';
import { scaledByHand } from './scaled-by-hand.ts';

type Given = Pick<Findings, 'files' | 'report' | 'options'>;

export interface Project {
  /** What Compose puts before the names of its containers, networks and volumes. */
  name: string;
  /** The first of its files. */
  file: SourceFile;
  model: Field;
  /** Those that the chosen profiles start. */
  services: [name: string, service: Field][];
  /** All that its services name. */
  profiles: string[];
  lookup: Lookup;
}

/** Of each list, Compose takes the first that it finds. */
const DEFAULT_NAMES = [
  ['compose.yaml', 'compose.yml', 'docker-compose.yml', 'docker-compose.yaml'],
  [
    'compose.override.yml',
    'compose.override.yaml',
    'docker-compose.override.yml',
    'docker-compose.override.yaml',
  ],
];

/** What a Compose file says if it runs Redis, or leaves its services to another file or a variable. */
const MAY_RUN_REDIS =
  /redis|valkey|keydb|sentinel|master|primary|slave|replica|cluster|node[-_]?\d|6379|build:|include:|extends:|image:\W*\$/i;

export function projectsIn(given: Given): Project[] {
  const { files, report, options } = given;
  const candidates = files.all.filter(
    ({ kind, path }) =>
      kind === 'compose' || (kind === 'unknown' && DEFAULT_NAMES.flat().includes(baseOf(path))),
  );
  const loader = new Loader(files, report);
  const lists = options.composeFiles?.length
    ? [options.composeFiles.flatMap((path) => fileNamed(path, given) ?? [])]
    : listsAmong(candidates, given);
  // A mistake in a neighbouring project that has nothing to do with Redis must not refuse the import.
  const ofRedis = lists.filter((list) => list.some(({ text }) => MAY_RUN_REDIS.test(text)));
  const taken = ofRedis.length > 0 ? ofRedis : lists;
  const projects = taken.filter(({ length }) => length > 0).map((list) => projectOf(list, loader, given));
  for (const file of candidates) {
    if (!lists.flat().includes(file) && !loader.referenced.has(file))
      report.add('warning', { file: file.name }, baseOf(file.path), COMPOSE_WHY.notLoaded);
    else if (!taken.flat().includes(file) && !loader.referenced.has(file))
      report.add('notModelled', { file: file.name }, baseOf(file.path), WHY.unusedFile);
    file.isUsed = true;
  }
  const offered = ['*', ...projects.flatMap(({ profiles }) => profiles)];
  for (const profile of options.profiles ?? [])
    if (!offered.includes(profile)) report.add('refused', NOWHERE, profile, COMPOSE_WHY.noSuchProfile);
  return projects;
}

function fileNamed(path: string, { files, report }: Given): SourceFile | undefined {
  const file =
    files.all.find((each) => each.path === normalPath(path)) ??
    files.all.find((each) => each.path.endsWith(`/${normalPath(path)}`));
  if (!file) report.add('refused', NOWHERE, path, WHY.notGiven);
  return file;
}

function listsAmong(candidates: readonly SourceFile[], given: Given): SourceFile[][] {
  // A trial reading of each file alone shows which are parts of others, and what services they have.
  const trial = new Loader(given.files, new Report());
  const modelOf = (file: SourceFile): Field =>
    trial.load([file], {
      folder: folderOf(file.path),
      lookup: lookupIn(folderOf(file.path), given.files),
      trail: [],
    });
  const models = new Map(candidates.length > 1 ? candidates.map((file) => [file, modelOf(file)]) : []);
  const isDefault = ({ path }: SourceFile): boolean => DEFAULT_NAMES[0].includes(baseOf(path));
  const defined = [...models.values()].flatMap(definedIn);
  // Other tools' YAML has `services` and `image` too.
  const isForCompose = (file: SourceFile): boolean =>
    Boolean(file.isNamed) ||
    COMPOSE_NAME.test(file.path) ||
    defined.some((name) => models.get(file)?.get('services').has(name));
  const outermost = candidates.filter((file) => !trial.referenced.has(file) && isForCompose(file));
  const roots = outermost.length > 0 ? outermost : candidates;
  const folders = [...new Set(roots.map(({ path }) => folderOf(path)))];
  const named = roots.filter(({ isNamed }) => isNamed);
  const lists = folders.map((folder) => {
    const isHere = ({ path }: SourceFile): boolean => folderOf(path) === folder;
    if (named.some((file) => isHere(file) && !DEFAULT_NAMES.flat().includes(baseOf(file.path))))
      return [...named.filter(isDefault), ...named.filter((file) => !isDefault(file))].filter(isHere);
    return listedIn(folder, given) ?? defaultsAmong(candidates.filter(isHere));
  });
  if (lists.some(({ length }) => length > 0)) return lists;
  return folders.map((folder) => {
    const here = roots.filter(({ path }) => folderOf(path) === folder);
    return here.length > 1 ? guessAmong(here, models, given.report) : here;
  });
}

/** By `COMPOSE_FILE` in the folder's `.env` file. */
function listedIn(folder: string, { files, report }: Given): SourceFile[] | undefined {
  const lookup = lookupIn(folder, files);
  const paths = lookup('COMPOSE_FILE')?.split(lookup('COMPOSE_PATH_SEPARATOR') || /[:;]/);
  return paths?.flatMap((path) => {
    const file = files.find(folder, path);
    if (!file) report.add('missing', { file: `${folder}.env` }, path, WHY.notGiven);
    return file ?? [];
  });
}

function defaultsAmong(files: readonly SourceFile[]): SourceFile[] {
  const [main, override] = DEFAULT_NAMES.map((names) =>
    names.flatMap((name) => files.filter(({ path }) => baseOf(path) === name)).slice(0, 1),
  );
  return main.length > 0 ? [...main, ...override] : [];
}

/** The services that have an image or a build. */
function definedIn(model: Field): string[] {
  return model
    .get('services')
    .entries.flatMap(([name, service]) => (service.has('image') || service.has('build') ? name : []));
}

/** Compose would have to be told of these. They go together, unless two have an image for the same service. */
function guessAmong(
  files: readonly SourceFile[],
  models: Map<SourceFile, Field>,
  report: Report,
): SourceFile[] {
  const namesIn = (file: SourceFile): string[] => definedIn(models.get(file) as Field);
  const ordered = files.toSorted((a, b) => Number(namesIn(a).length === 0) - Number(namesIn(b).length === 0));
  const defined = ordered.flatMap(namesIn);
  const areRivals = new Set(defined).size < defined.length;
  const subject = ordered.map(({ path }) => baseOf(path)).join(' ');
  if (areRivals) report.add('unknown', { file: ordered[0].name }, subject, COMPOSE_WHY.rivalFiles);
  else report.add('assumed', { file: ordered[0].name }, subject, COMPOSE_WHY.filesTogether);
  return areRivals ? [ordered[0]] : ordered;
}

/** Variables that were pasted, and so have no file name, stand for a `.env` file. */
function lookupIn(folder: string, files: Files): Lookup {
  const own = files.all.filter(({ path }) => path === `${folder}.env`);
  const pasted = files.ofKind('variables').filter(({ path }) => !/[./]/.test(path));
  const machine: Lookup = (name) => (name === 'PWD' ? '.' : undefined);
  return new Loader(files, new Report()).variablesIn([...pasted, ...own], machine);
}

function projectOf(
  sources: readonly SourceFile[],
  loader: Loader,
  { files, report, options }: Given,
): Project {
  const folder = folderOf(sources[0].path);
  const variables = lookupIn(folder, files);
  const stated = variables('COMPOSE_PROJECT_NAME');
  const byFolder =
    baseOf(folder.slice(0, -1))
      .toLowerCase()
      .replace(/[^\w-]/g, '') || 'compose';
  const asked = new Set<string>();
  const lookup: Lookup = (name) => {
    asked.add(name);
    return variables(name) ?? (name === 'COMPOSE_PROJECT_NAME' ? byFolder : undefined);
  };
  const model = loader.load(sources, { folder, lookup, trail: [] });
  for (const file of files.all.filter(({ path }) => path === `${folder}.env`))
    for (const { name, place } of assignmentsIn(file, variables))
      if (asked.has(name)) report.add('used', place, name, COMPOSE_WHY.filledIn);
  const chosen = options.profiles?.length
    ? options.profiles
    : (lookup('COMPOSE_PROFILES') ?? '').split(/\s*,\s*/);
  const all = model.get('services').entries.filter(([name]) => !name.startsWith('x-'));
  const services = all.filter(([name, service]) => {
    const { texts, place } = service.get('profiles');
    const isOn = texts.length === 0 || chosen.some((profile) => profile === '*' || texts.includes(profile));
    if (!isOn) report.add('warning', place, name, COMPOSE_WHY.profileOff(texts[0]));
    return isOn;
  });
  return {
    name: stated ?? model.get('name').text ?? byFolder,
    file: sources[0],
    model,
    services: services.map(([name, service]) => [name, scaledByHand(name, service, files)]),
    profiles: [...new Set(all.flatMap(([, service]) => service.get('profiles').texts))],
    lookup,
  };
}

/** A service's `env_file`s and then its `environment`, and the files that are needed but were not given. */
export function environmentOf(
  service: Field,
  { lookup }: Project,
  files: Files,
): { assignments: Map<string, Assignment>; missing: Field[] } {
  const stated = service
    .get('environment')
    .entries.flatMap(([name, { text, place }]) => (text === undefined ? [] : { name, value: text, place }));
  const [assignments, missing] = [new Map<string, Assignment>(), [] as Field[]];
  const outer: Lookup = (name) =>
    lookup(name) ?? service.get('environment', name).text ?? assignments.get(name)?.value;
  for (const entry of service.get('env_file').items) {
    const path = entry.get('path');
    const file = files.find(path.origin.folder, path.text ?? '');
    if (!file && entry.get('required').text !== 'false') missing.push(path);
    for (const assignment of file ? assignmentsIn(file, outer) : [])
      assignments.set(assignment.name, assignment);
  }
  // One that is listed with no value hides what a file says.
  for (const [name] of service.get('environment').entries) assignments.delete(name);
  for (const assignment of stated) assignments.set(assignment.name, assignment);
  return { assignments, missing };
}

/** Those listed with no value, which Compose takes from the user's shell. */
export function passedThrough(service: Field): Assignment[] {
  return service
    .get('environment')
    .entries.flatMap(([name, { text, place }]) =>
      text === undefined ? { name, value: unknownValue(name), place } : [],
    );
}
