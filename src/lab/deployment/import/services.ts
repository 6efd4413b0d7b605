import { LIMITS } from '../../limits.ts';
import { duration } from '../../scenario/fields.ts';
import type { SupervisorOptions } from '../../supervision/schema.ts';
import { LABELS } from '../labels.ts';
import type { Field, Service } from './compose.ts';
import type { Container, Placed } from './container.ts';
import { ContainerFiles } from './container-files.ts';
import { dockerfilePathOf, type Recipe, recipeOf } from './dockerfile.ts';
import { engineOfImage } from './engines.ts';
import { folderOf } from './files.ts';
import { type Findings, Instance } from './instance.ts';
import { Launches } from './launches.ts';
import { PastLimit } from './limits.ts';
import { COMPOSE_WHY } from './compose-reasons.ts';
import { WHY } from './reasons.ts';
import type { Report } from './report.ts';
import { splitCommand } from './shell.ts';
import { type Variables, variablesIn } from './variables.ts';

const REDIS_IMAGE =
  /(?:^|\/)(redis|valkey|keydb)(?:-(?:stack(?:-server)?|sentinel|cluster))?(?::v?(\d+(?:\.\d+)*)?[^/]*|@.*)?$/;
const ROLE_IN_NAME = /(^|[-_])(sentinel|master|slave|replica)s?[-_\d]*$/i;
const SETS_TOPOLOGY = /^(REDIS|VALKEY)_(REPLICATION_MODE|MASTER_HOST|NODES|CLUSTER_CREATOR)$/;
const READ_FIELDS =
  /^(image|build|command|entrypoint|volumes|configs|environment|env_file|ports|networks|network_mode|hostname|container_name|restart|deploy|scale|labels|extends|working_dir)$/;

/** Adds the Redis processes that one Compose service starts. */
export function readService(service: Service, findings: Findings): void {
  const { report } = findings;
  const files = new ContainerFiles(findings);
  const build = service.get('build');
  const recipe = build.exists ? recipeOf(build, files, findings) : undefined;
  const image = recipe?.image ?? {
    value: service.get('image').text ?? '',
    place: service.get('image').place,
  };
  const [isRedis, family, version] = REDIS_IMAGE.exec(image.value) ?? [];
  const launches = new Launches(findings, files, environmentOf(service, recipe, findings));
  for (const run of recipe?.runs ?? []) launches.followScript([run]);
  launches.skipped.length = 0;
  files.workingFolder = service.get('working_dir').text ?? files.workingFolder;
  files.mountVolumesOf(service);
  const creationCount = findings.creations.length;
  const { value: words, place } = programOf(service, recipe, isRedis !== undefined);
  if (words.length > 0) launches.follow(words, place);

  // An image's own start-up cannot be read, but it does start something.
  const isOpaque = words.length === 0 || launches.unreadScripts.length > 0;
  const isNamedSo =
    ROLE_IN_NAME.test(service.name) && /redis|sentinel/i.test(service.name + image.value) && !recipe;
  const isGuess = launches.instances.length === 0 && isOpaque && (isRedis !== undefined || isNamedSo);
  const isHelper = /init|creat|setup|config|cli/i.test(service.name) && words.length > 0;
  if (isGuess && !isHelper) {
    launches.instances.push(new Instance('', service.place, /sentinel/i.test(service.name + image.value)));
    if (words.length > 0 || !isRedis)
      report.add('assumed', service.place, service.name, COMPOSE_WHY.roleByName);
  }
  if (isGuess || launches.instances.length > 0) {
    if (build.exists && !recipe) report.add('missing', build.place, dockerfilePathOf(build), WHY.notGiven);
    for (const script of launches.unreadScripts) files.read(script.path, script.place);
  }
  if (launches.instances.length === 0) {
    if (findings.creations.length === creationCount)
      report.add('notModelled', service.place, service.name, COMPOSE_WHY.unrelated);
    return;
  }
  files.reportMissingMounts();
  const engine = engineOfImage(family, version);
  if (image.value)
    report.add('used', image.place, `image: ${image.value}`, engine && COMPOSE_WHY.version(version, engine));
  for (const skipped of launches.skipped)
    report.add('notModelled', skipped.place, skipped.program, COMPOSE_WHY.shellCommand);
  reportFields(service, launches, report);
  const shared = {
    version: family === 'redis' ? version : undefined,
    isFork: family === 'keydb',
    ...(engine && { engine }),
    folders: files.folders,
    isProtectedByDefault: isRedis === undefined,
  };
  for (const launched of launches.instances) addCopies(Object.assign(launched, shared), service, findings);
}

function programOf(service: Service, recipe: Recipe | undefined, isRedis: boolean): Placed<string[]> {
  const wordsOf = (field: Field): Placed<string[]> | undefined => {
    const value =
      field.text === undefined ? field.items.map(({ text }) => text ?? '') : splitCommand(field.text);
    return field.exists
      ? {
          value,
          place: field.items.at(-1)?.text?.includes('\n') ? (field.items.at(-1) as Field).place : field.place,
        }
      : undefined;
  };
  const ownEntry = wordsOf(service.get('entrypoint'));
  const entry = ownEntry ?? recipe?.entrypoint;
  const command = wordsOf(service.get('command')) ?? (ownEntry ? undefined : recipe?.command);
  const words = [...(entry?.value ?? []), ...(command?.value ?? [])];
  // The official image takes options and a config file for those of redis-server.
  if (isRedis && /^[-\u2010-\u2015]|\.conf$/.test(words[0] ?? '')) words.unshift('redis-server');
  return { value: words, place: (command ?? entry ?? service).place };
}

function environmentOf(service: Service, recipe: Recipe | undefined, { files }: Findings): Variables {
  const listed = [service.get('env_file'), ...service.items('env_file')].flatMap(
    ({ text, origin }) => (text && files.find(folderOf(origin.file.path), text)) || [],
  );
  const stated = service.entries('environment').flatMap(([name, field]): [string, string][] => {
    const value = field.exists ? field.filledIn() : field.origin.variables.get(name);
    return value === undefined ? [] : [[name, value]];
  });
  return new Map([...(recipe?.variables ?? []), ...variablesIn(listed), ...stated]);
}

function reportFields(service: Service, launches: Launches, report: Report): void {
  const isUnread = launches.instances.every(({ settings }) => settings.length === 0);
  for (const [written, { place }] of service.entries('environment')) {
    const name = /^\w*/.exec(written)?.[0] ?? '';
    if (SETS_TOPOLOGY.test(name) && isUnread)
      report.add('warning', place, name, COMPOSE_WHY.variableTopology);
    if (launches.reads(name) && !/pass|auth|secret/i.test(name)) report.add('used', place, name);
    else report.add('notModelled', place, name, COMPOSE_WHY.variable);
  }
  for (const [key, { place }] of service.layers.flatMap((layer) => layer.entries))
    if (!READ_FIELDS.test(key)) report.add('notModelled', place, key, COMPOSE_WHY.serviceField);
}

function addCopies(launched: Instance, service: Service, { instances, report }: Findings): void {
  const deploy = service.get('deploy');
  const scale = deploy.get('replicas').exists ? deploy.get('replicas') : service.get('scale');
  const count = /^\d+$/.test(scale.text ?? '') ? Number(scale.text) : 1;
  if (instances.length + count > LIMITS.nodes) throw new PastLimit('nodes', LIMITS.nodes);
  if (scale.exists) report.add('used', scale.place, `replicas: ${count}`);
  const labels = new Map(service.entries('labels'));
  const pinned = deploy
    .get('placement')
    .get('constraints')
    .items.map(({ text }) => /node\.hostname\s*==\s*(\S+)/.exec(text ?? '')?.[1]);
  const host = labels.get(LABELS.host)?.text ?? pinned.find(Boolean);
  const name = labels.get(LABELS.label)?.text ?? service.name;
  const common = { host, restart: restartOf(service, report) };
  report.add('used', service.place, service.name);
  for (let copy = 1; copy <= count; copy++) {
    const label = count > 1 ? `${name}-${copy}` : name;
    instances.push(
      Object.assign(new Instance(label, service.place, launched.isSentinel), launched, common, {
        label,
        container: containerOf(service, instances.length),
        place: service.place,
      }),
    );
  }
}

function containerOf(service: Service, number: number): Container {
  const { place } = service;
  const mode = service.get('network_mode');
  const listed = service.entries('networks');
  const own = [
    service.name,
    service.get('container_name').text ?? [],
    service.get('hostname').text ?? [],
  ].flat();
  const networks = (listed.length > 0 ? listed : [['default', service.get('networks')] as const]).map(
    ([network, field]) => ({
      network,
      names: [...own, ...field.get('aliases').items.flatMap(({ text }) => text ?? [])].map((name) =>
        name.toLowerCase(),
      ),
      address: field.get('ipv4_address').text ?? `198.18.0.${number + 2}`,
      isStatic: field.get('ipv4_address').exists,
      place: field.place,
    }),
  );
  return {
    service: service.name,
    project: place.file,
    names: networks.flatMap(({ names, address, isStatic }) => (isStatic ? [...names, address] : names)),
    hostname: service.get('hostname').text,
    networks: mode.exists ? [] : networks,
    networkMode: mode.text ? { value: mode.text, place: mode.place } : undefined,
    isBridged: mode.text !== 'host',
    ports: service.items('ports').map((port) => {
      const [, published = port.get('published').text, target = port.get('target').text] =
        /(\d+):(\d+)(\/\w+)?$/.exec(port.text ?? '') ?? [];
      return {
        hostAddress: undefined,
        published: Number(published) || undefined,
        target: Number(target),
        place: port.place,
      };
    }),
    extraHosts: [],
    dependsOn: service.entries('depends_on').map(([name]) => name),
    memoryLimitBytes: undefined,
    restartPlace: service.get('restart').place,
  };
}

function restartOf(service: Service, report: Report): SupervisorOptions | undefined {
  const policy = service.get('deploy').get('restart_policy');
  const field = policy.exists ? policy : service.get('restart');
  const condition = policy.exists ? (policy.get('condition').text ?? 'any') : field.text;
  if (condition === undefined) return undefined;
  const restarts = /^(always|unless-stopped|on-failure|any)/.test(condition);
  if (!restarts && !/^(no|none|false|\$.*)$/.test(condition))
    report.add('refused', field.place, `restart: ${condition}`, COMPOSE_WHY.restartPolicy);
  const delayMs = duration.safeParse(policy.get('delay').text).data;
  const isAssumed = restarts && delayMs === undefined;
  report.add(
    isAssumed ? 'assumed' : 'used',
    field.place,
    `restart: ${condition}`,
    isAssumed ? COMPOSE_WHY.restart : undefined,
  );
  if (!restarts) return undefined;
  return delayMs === undefined ? { supervisor: 'docker' } : { autoRestart: delayMs };
}
