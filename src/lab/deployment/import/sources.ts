import type { ImportRecord, NodeSources, Source } from '../../scenario/imported.ts';
import { directiveOf } from './directives.ts';
import type { Files } from './files.ts';
import type { Instance, Setting } from './instance.ts';
import type { Place } from './report.ts';

/** A remedy may change these, so their lines are kept even where they only repeat a default. */
const DECISIVE =
  /^(sentinel (?!known-|myid|\w+-epoch)|(save|bind|port|protected-mode|append(only|fsync)|replica-priority)$|min-replicas-|cluster-(node|replica|require|enabled))/;

function placeOf({ file, line }: Place): Place {
  return line === undefined ? { file } : { file, line };
}

function sourceOf(setting: Setting): Source {
  const { name, spelling, variable, isLive, isFlag, isIncluded } = setting;
  if (variable) return { ...placeOf(setting), as: 'variable', spelling: variable };
  const as = isLive ? 'live' : isFlag && !isIncluded ? 'flag' : undefined;
  return { ...placeOf(setting), ...(as && { as }), ...(spelling !== name && { spelling }) };
}

/** A directive that has a line for each command or user is also found by that, as in `rename-command SLAVEOF`. */
function keysOf(setting: Setting): string[] {
  const [name, [first]] = [directiveOf(setting), setting.values];
  // A scenario holds an id as `sentinel: myid …`.
  if (setting.name === 'sentinel myid') return ['sentinel'];
  if (setting.name === 'rename-command') return [name, `${name} ${first.toUpperCase()}`];
  return name === 'user' ? [name, `${name} ${first}`] : [name];
}

/** Where the user would write a setting that the node lacks. */
function additionsOf({ settings, container, place, isRunning, hasConfigFile, configFile }: Instance): Source {
  if (isRunning) return { ...placeOf(place), as: 'live' };
  const variable = settings.findLast((setting) => setting.variable);
  if (variable) return { ...placeOf(variable), as: 'variable' };
  if (!hasConfigFile) return { ...placeOf(settings.at(-1) ?? place), as: 'flag' };
  const line = settings.findLast(({ isFlag }) => !isFlag) ?? configFile?.place ?? place;
  // A config that a script or a Compose file spells out is added to where it stands.
  return container && !line.file.endsWith('.conf') ? placeOf(line) : { file: line.file };
}

/** The file and line behind each thing that the scenario says of a node. */
export function sourcesOf(node: Instance): NodeSources {
  const { container, config, flags, model } = node;
  const written = [...(model?.settings ?? []), ...node.settings].filter(
    (setting) => DECISIVE.test(setting.name) || keysOf(setting).some((key) => key in config || key in flags),
  );
  const places = {
    command: container && (node.settings.find(({ isFlag, variable }) => isFlag && !variable) ?? node.place),
    configFile: node.configFile?.place,
    storage: node.storage?.place,
    restart: container?.restartPlace,
    networks: container?.networks.at(0)?.place ?? container?.networkMode?.place,
    ports: container?.ports.at(0)?.place,
    failsAt: node.exit?.place,
  };
  const facts = Object.entries(places).flatMap(([fact, place]) =>
    place ? [[fact, placeOf(place)] as const] : [],
  );
  return {
    at: placeOf(node.place),
    ...((model ?? !node.impliedRole) && { additions: additionsOf(model ?? node) }),
    ...(written.length > 0 && {
      settings: Object.fromEntries(
        written.flatMap((setting) => keysOf(setting).map((key) => [key, sourceOf(setting)])),
      ),
    }),
    ...(facts.length > 0 && { facts: Object.fromEntries(facts) }),
  };
}

/** A scenario travels in links, and a path such as `/home/ada/shop/` is nobody else's business. */
export function withoutOuterFolder(record: ImportRecord, files: Files): ImportRecord {
  const names = files.all.map(({ name }) => name).filter((name) => /^([/\\]|\.\.|[a-z]:)/i.test(name));
  const folders = [...(names[0] ?? '').matchAll(/[/\\]/g)].map(({ index }) => names[0].slice(0, index + 1));
  const outer = folders.findLast((folder) => names.every((name) => name.startsWith(folder)));
  if (!outer || outer.length === 1) return record;
  return JSON.parse(JSON.stringify(record), (_, value: unknown) =>
    typeof value === 'string' ? value.replaceAll(outer, '') : value,
  ) as ImportRecord;
}
