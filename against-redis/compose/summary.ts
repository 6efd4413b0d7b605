// The part of a merged project that the importer uses, in one form for both its model and Compose's own.
import type { Field } from '../../src/lab/deployment/import/compose/field.ts';
import { splitCommand } from '../../src/lab/deployment/import/compose/command.ts';
import { environmentOf, projectsIn } from '../../src/lab/deployment/import/compose/projects.ts';
import { Files, normalPath } from '../../src/lab/deployment/import/files.ts';
import { Report } from '../../src/lab/deployment/import/report.ts';
import { withBlanks } from '../../src/lab/deployment/import/variables.ts';
import type { FileSet } from './generator.ts';

export type Value = string | number | boolean | null | undefined | Value[] | { [key: string]: Value };
type Mapping = Record<string, Value>;

/** Sorted lines, such as `db ports 127.0.0.1 7001 6379 tcp`. */
export function summaryOf(services: Record<string, Mapping>): string[] {
  const mapping = (value: Value): Mapping => (value ?? {}) as Mapping;
  const list = (value: Value): Mapping[] => (value ?? []) as Mapping[];
  const lines = Object.entries(services).flatMap(([name, service]) => {
    const deploy = mapping(service.deploy);
    const rows: Value[][] = [
      ...['image', 'restart', 'hostname', 'user'].map((key) => [key, service[key]]),
      ...['command', 'entrypoint'].map((key) => [key, JSON.stringify(service[key] ?? null)]),
      [
        'deploy',
        deploy.replicas,
        mapping(deploy.restart_policy).condition,
        mapping(mapping(deploy.resources).limits).pids,
      ],
      ...['environment', 'labels'].flatMap((key) =>
        Object.entries(mapping(service[key])).flatMap(([entry, value]) =>
          value === null ? [] : [[key, entry, value]],
        ),
      ),
      ...['tmpfs', 'extra_hosts'].flatMap((key) => list(service[key]).map((item) => [key, item])),
      ...list(service.volumes).map(({ type, source, target, read_only }) => [
        'volumes',
        type,
        source,
        normalPath(target as string),
        read_only,
      ]),
      ...list(service.ports).map(({ host_ip, published, target, protocol = 'tcp' }) => [
        'ports',
        host_ip,
        published,
        target,
        protocol,
      ]),
      ...list(service.configs).map(({ source, target = `/${source as string}` }) => [
        'configs',
        source,
        target,
      ]),
      ...list(service.secrets).map(({ source, target = `/run/secrets/${source as string}` }) => [
        'secrets',
        source,
        target,
      ]),
      ...Object.entries(mapping(service.networks)).flatMap(([network, value]) =>
        network === 'default'
          ? []
          : [['networks', network, mapping(value).ipv4_address, mapping(value).aliases]],
      ),
    ];
    return rows.map((row) => [name, ...(row as string[])].join(' ').replace(/ +/g, ' ').trim());
  });
  return lines.sort();
}

/** What the importer makes of the files, when they are in the folder `/project`. */
export function importedSummary({ files: texts, profiles, composeFiles }: FileSet): string[] {
  const report = new Report();
  const files = new Files(
    Object.entries(texts).map(([name, content]) => ({ name: `/project/${name}`, content })),
    report,
  );
  const [project] = projectsIn({ files, report, options: { profiles, composeFiles } });
  const services = project.services.map(([name, field]): [string, Mapping] => {
    const wordsOf = ({ text, exists, texts: words }: Field): Value =>
      exists ? (text === undefined ? words : splitCommand(text)?.words)?.map(withBlanks) : null;
    const variables = [...environmentOf(field, project, files).assignments.values()];
    const volumes = field.get('volumes').items.map((volume) => {
      const { text = '', origin } = volume.get('source');
      return {
        ...(plain(volume) as Mapping),
        ...(volume.get('type').text === 'bind' && { source: normalPath(origin.folder, text) }),
      };
    });
    const environment = Object.fromEntries(variables.map((each) => [each.name, withBlanks(each.value)]));
    const [command, entrypoint] = ['command', 'entrypoint'].map((key) => wordsOf(field.get(key)));
    return [name, { ...(plain(field) as Mapping), command, entrypoint, environment, volumes }];
  });
  return summaryOf(Object.fromEntries(services));
}

function plain({ content }: Field): Value {
  if (content instanceof Map)
    return Object.fromEntries([...content].map(([key, child]) => [key, plain(child)]));
  return Array.isArray(content) ? content.map(plain) : content === undefined ? null : withBlanks(content);
}
