import { ENGINE_TITLES } from '../../../../shared/engines.ts';
import { COMPOSE_WHY } from '../compose-reasons.ts';
import { scaleOf } from '../compose/scaled-by-hand.ts';
import type { Container } from '../container.ts';
import { engineOfImage } from '../engines.ts';
import { baseOf } from '../files.ts';
import type { Findings } from '../instance.ts';
import { WHY } from '../reasons.ts';
import type { Report } from '../report.ts';
import { isKnown, spelledOut } from '../variables.ts';
import { mayBeRead } from './bitnami.ts';
import type { Run } from './run.ts';

const READ_FIELDS =
  /^(image|build|command|entrypoint|volumes|tmpfs|read_only|configs|secrets|environment|env_file|ports|networks|network_mode|extra_hosts|links|hostname|container_name|restart|deploy|scale|labels|profiles|depends_on|mem_limit|user|working_dir)$/;
/** They change what a container sees or reaches, in ways that are not followed. */
const UNFOLLOWED_FIELDS = /^(volumes_from|external_links|post_start|dns_search)$/;
/** Where a variable that is not set changes the deployment, and no later step would notice. */
const MUST_BE_KNOWN = /^(image|hostname|container_name|network_mode|extra_hosts|user|read_only|scale)$/;
const LOOKS_LIKE_A_SETTING = /^(REDIS|VALKEY|SENTINEL)_/;

/** What came up while one container was followed. */
export function reportRun(run: Run, report: Report): void {
  const { files, doubts, notes, shell, readsVariables, launches, sent, setup } = run;
  for (const note of notes)
    if (note.status === 'refused' && run.isInDoubt)
      report.add('unknown', note, note.subject, COMPOSE_WHY.unknownSettings);
    else report.add(note.status, note, note.subject, note.why);
  for (const { place, source } of files.missing)
    report.add('missing', place, spelledOut(source), WHY.notGiven);
  for (const { place, subject } of doubts)
    report.add('unknown', place, nameOnly(subject), COMPOSE_WHY.unfollowed);
  for (const { place, text = '' } of setup.missingVariableFiles)
    report.add(
      readsVariables ? 'missing' : 'notModelled',
      place,
      spelledOut(text),
      readsVariables ? WHY.notGiven : COMPOSE_WHY.variable,
    );
  reportLineEnds(run, report);
  const { name, field } = run.setup.service;
  if (launches.length > 0 || doubts.length > 0) return;
  if (shell.flow.mentionsServer) report.add('unknown', shell.flow.lastPlace, name, COMPOSE_WHY.neverStarts);
  else if (sent.isEmpty) report.add('notModelled', field.place, name, COMPOSE_WHY.unrelated);
  else report.add('used', field.place, name);
}

/** A script is followed whatever ends its lines, but a real shell takes a carriage return for part of a word. */
function reportLineEnds({ given, shell }: Run, report: Report): void {
  const saved = given
    .ofKind('script')
    .filter(({ name, text }) => shell.flow.scriptFiles.has(name) && text.includes('\r\n'));
  for (const { name, path } of saved)
    if (!given.ofKind('dockerfile', 'compose').some(({ text }) => /dos2unix|\\r/.test(text)))
      report.add('unknown', { file: name }, baseOf(path), COMPOSE_WHY.windowsLineEnds);
}

/** A word in a program's place may be part of a password that was not quoted. */
function nameOnly(program: string): string {
  return /^[a-z][a-z._-]*\d?$/i.test(program) ? program : 'sh';
}

/** What became of the fields of a service that runs Redis. */
export function reportService(run: Run, report: Report): void {
  const { name, field } = run.setup.service;
  report.add('used', field.place, name);
  reportImage(run, report);
  reportVariables(run, report);
  const scale = scaleOf(field);
  if (!isKnown(scale.text ?? '')) report.add('unknown', scale.place, 'replicas', WHY.unset);
  else if (run.given.ofKind('script').some((script) => script.name === scale.place.file))
    report.add('unknown', scale.place, name, COMPOSE_WHY.scaledByHand(Number(scale.text)));
  else if (scale.exists) report.add('used', scale.place, `replicas: ${scale.text}`);
  for (const [key, { place }] of field.get('networks').entries)
    if (!isKnown(key)) report.add('unknown', place, 'networks', WHY.unset);
  for (const { text = '', place } of field.get('ports').items.map((port) => port.get('target')))
    if (/^\d+-\d+$/.test(text)) report.add('unknown', place, `ports: ${text}`, COMPOSE_WHY.unfollowed);
  if (Number(scale.text) > 1 && field.has('container_name'))
    report.add('refused', field.get('container_name').place, 'container_name', COMPOSE_WHY.namedCopies);
  if (field.get('deploy', 'mode').text === 'global')
    report.add('unknown', field.get('deploy', 'mode').place, 'mode: global', COMPOSE_WHY.global);
  for (const [key, value] of field.entries) {
    if (UNFOLLOWED_FIELDS.test(key)) report.add('unknown', value.place, key, COMPOSE_WHY.unfollowed);
    else if (!READ_FIELDS.test(key)) report.add('notModelled', value.place, key, COMPOSE_WHY.serviceField);
    else if (MUST_BE_KNOWN.test(key) && !isKnown(...value.texts))
      report.add('unknown', value.place, key, WHY.unset);
  }
  for (const { origin } of field.all)
    for (const variable of origin.defaulted ?? [])
      report.add('assumed', origin.place, `\${${variable}}`, COMPOSE_WHY.defaulted);
}

function reportImage({ image, setup }: Run, report: Report): void {
  const { name, maker, family, version } = image;
  const isUnset = !isKnown(setup.service.field.get('image').text ?? '');
  if (name.value === '' || isUnset) return;
  const [subject, engine] = [`image: ${name.value}`, engineOfImage(family, version)];
  const hasOwnEntry = setup.service.field.has('entrypoint') || image.entrypoint !== undefined;
  if (maker === 'other' && (family || setup.service.field.get('image').text === name.value) && !hasOwnEntry)
    return report.add('unknown', name.place, subject, COMPOSE_WHY.unknownImage);
  const isModelled = engine && `${family} ${version}.`.startsWith(`${ENGINE_TITLES[engine].toLowerCase()}.`);
  report.add(
    isModelled ? 'used' : 'assumed',
    name.place,
    subject,
    engine && COMPOSE_WHY.version(version, engine),
  );
}

function reportVariables({ setup, image, readVariables, shell }: Run, report: Report): void {
  for (const { name: written, place } of setup.environment.values()) {
    const name = /^\w*/.exec(written)?.[0] ?? '';
    if (readVariables.has(name) || shell.flow.readVariables.has(name)) report.add('used', place, name);
    else if (image.maker === 'bitnami' && mayBeRead(name, image))
      report.add('unknown', place, name, COMPOSE_WHY.mayBeRead);
    else if (image.maker !== 'other')
      report.add(
        LOOKS_LIKE_A_SETTING.test(name) ? 'warning' : 'notModelled',
        place,
        name,
        COMPOSE_WHY.variable,
      );
  }
}

/** One machine can publish a port only once. A swarm has no such limit, and the files may be for one. */
export function reportPortClashes({ instances, report }: Findings): void {
  const takers = new Map<string, Container>();
  for (const { container, host } of instances) {
    for (const { published, hostAddress, place } of container?.ports ?? []) {
      const key = [container?.project, host, hostAddress, published].join(' ');
      const taker = takers.get(key) ?? (container as Container);
      takers.set(key, taker);
      if (published && taker.ports !== container?.ports)
        report.add('unknown', place, `ports: ${published}`, COMPOSE_WHY.portClash);
    }
  }
}

/** A person may have the servers' password in their shell, but a container has only what it is given. */
export function reportCreations({ creations, instances, report }: Findings): void {
  const required = instances.flatMap((each) => (each.isClustered && each.value('requirepass')) || []);
  for (const creation of creations)
    if (required.some((password) => password !== creation.password))
      report.add('unknown', creation, 'redis-cli --cluster create', COMPOSE_WHY.creationPassword);
}
