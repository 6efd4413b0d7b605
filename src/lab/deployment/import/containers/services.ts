import { duration } from '../../../scenario/fields.ts';
import type { SupervisorOptions } from '../../../supervision/schema.ts';
import { LABELS } from '../../labels.ts';
import { COMPOSE_WHY } from '../compose-reasons.ts';
import { splitCommand } from '../compose/command.ts';
import type { Field } from '../compose/field.ts';
import { environmentOf, passedThrough, projectsIn } from '../compose/projects.ts';
import type { Placed } from '../container.ts';
import { dumpFormatOf, engineOfImage } from '../engines.ts';
import { type Findings, Instance } from '../instance.ts';
import { WHY } from '../reasons.ts';
import { Report } from '../report.ts';
import { SCRIPT_WHY } from '../script-reasons.ts';
import { spelledOut } from '../variables.ts';
import { Budget } from './budget.ts';
import { Changes, ContainerFiles } from './file-system.ts';
import { followFirstStart } from './first-start.ts';
import { Fleet, type Service } from './fleet.ts';
import { reportHealthChecks } from './health-checks.ts';
import { type Image, isTool, soundsLikeRedis } from './images.ts';
import { imageOf } from './service-image.ts';
import { mountAll } from './mounts.ts';
import type { Run } from './run.ts';
import { applySent } from './sent-commands.ts';
import { reportCreations, reportPortClashes, reportRun, reportService } from './service-notes.ts';
import { SUPERVISORD_WAIT_MS } from './supervisord.ts';

const REDIS_PORTS = [6379, 26379];
const ROLE_NAME = /(^|[-_])(master|primary|slave|replica)s?[-_\d]*$/i;

/** The containers, once each has been followed through its first start. */
export interface Started {
  fleet: Fleet;
  runs: readonly Run[];
}

/** Adds the Redis processes that the Compose files start. */
export function readCompose(findings: Findings): Started {
  const projects = projectsIn(findings);
  const reader = new ServiceReader(findings, new Fleet(projects, findings.report));
  for (const service of reader.fleet.services) reader.read(service);
  reader.findCreator();
  for (const { sent } of reader.runs) applySent(sent, reader.fleet, findings);
  // Services are read in the order that they start, and listed in the order that they are written.
  const written = projects.flatMap(({ services }) => services.map(([, field]) => field.place));
  findings.instances.sort((a, b) => written.indexOf(a.place) - written.indexOf(b.place));
  reportPortClashes(findings);
  reportCreations(findings);
  reportHealthChecks(reader.runs, findings.report);
  findings.profiles.push(...new Set(projects.flatMap(({ profiles }) => profiles)));
  return reader;
}

class ServiceReader {
  readonly runs: Run[] = [];
  private readonly budget = new Budget();
  private readonly shared = new Changes();

  constructor(
    private readonly findings: Findings,
    readonly fleet: Fleet,
  ) {}

  /** Many projects create their cluster with a service that has a profile, so that it is started only once. */
  findCreator(): void {
    const { instances, creations, report } = this.findings;
    if (!instances.some(({ isClustered }) => isClustered) || this.runs.some(({ sent }) => !sent.isEmpty))
      return;
    const creators = this.fleet
      .switchedOff()
      .map((service) => this.follow(service, { ...this.findings, report: new Report() }))
      .flatMap(({ runs }) =>
        runs.filter(({ sent, launches }) => sent.creations.length > 0 && launches.length === 0),
      );
    if (creators.length !== 1) return;
    const [run] = creators;
    report.add('assumed', run.setup.service.field.place, run.setup.service.name, SCRIPT_WHY.creatorStarted);
    reportRun(run, report);
    creations.push(...run.sent.creations);
    this.runs.push(run);
  }

  read(service: Service): void {
    const { findings } = this;
    const { report } = findings;
    const { name, field } = service;
    const { image, runs } = this.follow(service, findings);
    this.runs.push(...runs);
    const mayBeRedis = image.maker === 'other' && suggestsRedis(service, image);
    const isRedisImage = image.maker !== 'other' && image.maker !== 'bare';
    for (const [index, run] of runs.entries()) {
      const instances = run.launches.map(({ instance }) => instance);
      const isOpaque = mayBeRedis
        ? run.sent.creations.length === 0
        : isRedisImage && (run.doubts.length > 0 || run.shell.flow.mentionsServer) && !isHelper(run);
      if (instances.length === 0 && isOpaque)
        instances.push(
          Object.assign(new Instance('', field.place, soundsLikeSentinel(name, image)), {
            isIncomplete: true,
          }),
        );
      if (instances.length > 0 || isRedisImage || !run.sent.isEmpty) reportRun(run, report);
      else report.add('notModelled', field.place, name, COMPOSE_WHY.unrelated);
      if (instances.length > 0) reportService(run, report);
      findings.creations.push(...run.sent.creations);
      // Docker starts it again whenever it has done its work.
      if (!run.stays && /^(always|unless-stopped)$/.test(field.get('restart').text ?? ''))
        for (const command of run.sent.commands) command.timing = 'unclear';
      for (const instance of instances) findings.instances.push(this.described(instance, run, index));
    }
  }

  private follow(service: Service, findings: Findings): { image: Image; runs: Run[] } {
    const { fleet, budget } = this;
    const { files: given, report } = findings;
    const { field, project, containers } = service;
    const image = imageOf(service, findings, () => new ContainerFiles(given, this.shared), budget);
    const program = programOf(field, image, report);
    const { assignments: environment, missing: missingVariableFiles } = environmentOf(field, project, given);
    for (const assignment of passedThrough(field)) environment.set(assignment.name, assignment);
    const runs = containers.map((container) => {
      const files = image.files.clone();
      mountAll(field, project, files, findings);
      return followFirstStart(
        { service, container, image, program, environment, missingVariableFiles, fleet, given, budget },
        files,
      );
    });
    return { image, runs };
  }

  private described(instance: Instance, run: Run, copy: number): Instance {
    const { container, image, files, launches, setup } = run;
    const { name, field, containers } = setup.service;
    const pinned = field
      .get('deploy', 'placement', 'constraints')
      .texts.map((text) => /node\.hostname\s*==\s*(\S+)/.exec(text)?.[1]);
    const own = field.get('labels', LABELS.label).text ?? name;
    const label =
      (containers.length > 1 ? `${own}-${copy + 1}` : own) + (launches.length > 1 ? `:${instance.port}` : '');
    const launch = launches.find((each) => each.instance === instance);
    const supervised = launch?.supervised?.restarts ? { autoRestart: SUPERVISORD_WAIT_MS } : undefined;
    // A container ends when its main process does, and takes any others with it.
    if (launch?.isDetached && !run.stays && run.doubts.length === 0)
      run.fail(instance.last('daemonize') ?? instance.place, COMPOSE_WHY.detached);
    return Object.assign(instance, {
      label: spelledOut(label),
      place: field.place,
      container,
      isIncomplete: instance.isIncomplete || run.isInDoubt,
      host: field.get('labels', LABELS.host).text ?? pinned.find(Boolean),
      restart: launch?.isDetached ? supervised : restartOf(field, this.findings.report),
      exit: run.exit ? { at: 'start', ...run.exit } : instance.exit,
      version: image.family === 'redis' ? image.version : undefined,
      isOfAnyRelease: /^(bare|other)$/.test(image.maker) && image.version === undefined,
      dumpFormat: dumpFormatOf(image.family, image.version),
      isFork: image.family === 'keydb',
      engine: engineOfImage(image.family, image.version) ?? instance.engine,
      isProtectedByDefault: image.maker !== 'official',
      folders: files.boundFolders,
    } satisfies Partial<Instance>);
  }
}

/** It only sets others up. */
function isHelper({ setup, sent }: Run): boolean {
  return sent.creations.length > 0 || /init|creat|setup|config|cli|test/i.test(setup.service.name);
}

function soundsLikeSentinel(service: string, { name }: Image): boolean {
  return (
    /sentinel/i.test(service) ||
    (/sentinel/i.test(name.value) && !ROLE_NAME.test(service) && !/redis|node/i.test(service))
  );
}

function suggestsRedis({ name, field, containers }: Service, image: Image): boolean {
  const imageName = image.name.value;
  if (isTool(name) || isTool(imageName)) return false;
  const isUnseen = imageName === '' || !field.has('build');
  const listens = containers[0]?.ports.some(({ target }) => REDIS_PORTS.includes(target)) ?? false;
  const isNamedSo =
    soundsLikeRedis(name) ||
    (imageName === '' && ROLE_NAME.test(name)) ||
    soundsLikeRedis(field.get('build', 'context').text ?? '');
  return soundsLikeRedis(imageName) || (isUnseen && (listens || isNamedSo));
}

function programOf(service: Field, image: Image, report: Report): Placed<string[]> {
  const wordsOf = (key: string): Placed<string[]> | undefined => {
    const { exists, text, texts, place } = service.get(key);
    const split = text === undefined ? { words: texts, isCutShort: false } : splitCommand(text);
    if (!split) report.add('refused', place, key, COMPOSE_WHY.unsplit);
    if (split?.isCutShort) report.add('warning', place, key, COMPOSE_WHY.cutShort);
    return exists ? { value: split?.words ?? [], place } : undefined;
  };
  const ownEntry = wordsOf('entrypoint');
  const entry = ownEntry ?? image.entrypoint;
  const command = wordsOf('command') ?? (ownEntry ? undefined : image.command);
  const value = [...(entry?.value ?? []), ...(command?.value ?? [])];

  return { value: value[0] === '' ? value.slice(1) : value, place: (command ?? entry ?? service).place };
}

function restartOf(service: Field, report: Report): SupervisorOptions | undefined {
  const policy = service.get('deploy', 'restart_policy');
  const field = policy.exists ? policy : service.get('restart');
  const stated = policy.exists ? (policy.get('condition').text ?? 'any') : field.text;
  if (stated === undefined) return undefined;
  const condition = spelledOut(stated);
  const restarts = /^(always|unless-stopped|on-failure|any)/.test(condition);
  if (condition.startsWith('$')) report.add('unknown', field.place, `restart: ${condition}`, WHY.unset);
  else if (!restarts && !/^(no|none|false)$/.test(condition))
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
