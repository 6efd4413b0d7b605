import { COMPOSE_WHY } from '../compose-reasons.ts';
import type { Field } from '../compose/field.ts';
import type { Project } from '../compose/projects.ts';
import { normalPath } from '../files.ts';
import type { Findings } from '../instance.ts';
import { textAt } from '../shell/text.ts';
import { unknownValue } from '../variables.ts';
import type { ContainerFiles } from './file-system.ts';

/** What Docker calls one of a project's networks or volumes. */
export function dockerName({ name, model }: Project, section: 'networks' | 'volumes', key: string): string {
  const definition = model.get(section, key);
  const stated = definition.get('name').text ?? definition.get('external', 'name').text;
  return stated ?? (definition.get('external').isTrue ? key : `${name}_${key}`);
}

/** Gives a container its service's volumes, configs and secrets. */
export function mountAll(
  service: Field,
  project: Project,
  files: ContainerFiles,
  { files: given, report }: Findings,
): void {
  const inside = (path = ''): string => normalPath('/', path);
  for (const { text = '', place } of service.get('tmpfs').items)
    files.mount({
      kind: 'tmpfs',
      base: '',
      source: '',
      target: inside(text.split(':')[0]),
      isReadOnly: false,
      place,
    });
  for (const volume of service.get('volumes').items) {
    const [type, { text = '', origin }] = [volume.get('type').text, volume.get('source')];
    const kind = type === 'bind' || type === 'tmpfs' ? type : 'volume';
    const definition = project.model.get('volumes', text);
    const isInMemory = kind === 'volume' && definition.get('driver_opts', 'type').text === 'tmpfs';
    const defined = project.model.get('volumes');
    if (kind === 'volume' && text && defined.exists && !defined.has(text) && !report.lacksFiles)
      report.add('refused', volume.place, text, COMPOSE_WHY.noSuch('volume'));
    files.mount({
      kind: isInMemory ? 'tmpfs' : kind,
      base: origin.folder,
      source: kind === 'volume' && text ? dockerName(project, 'volumes', text) : text,
      target: inside(volume.get('target').text),
      isReadOnly: volume.get('read_only').isTrue,
      place: volume.place,
    });
  }
  for (const [section, folder] of [
    ['configs', '/'],
    ['secrets', '/run/secrets'],
  ]) {
    for (const use of service.get(section).items) {
      const name = use.get('source').text ?? '';
      const definition = project.model.get(section, name);
      const [file, content, variable] = ['file', 'content', 'environment'].map((key) => definition.get(key));
      const target = normalPath(folder, use.get('target').text ?? name);
      const source = file.text ?? `${project.name} ${section} ${name}`;
      files.mount({
        kind: 'bind',
        base: file.origin.folder,
        source,
        target,
        isReadOnly: true,
        place: use.place,
      });
      const text = content.text ?? project.lookup(variable.text ?? '') ?? unknownValue(variable.text ?? name);
      // A secret is rightly kept from the importer. Its value matters only where it is more than a password.
      const isKeptBack = section === 'secrets' && file.exists && !given.find(file.origin.folder, source);
      if (isKeptBack) report.add('assumed', use.place, name, COMPOSE_WHY.secretKeptBack);
      if (!file.exists || isKeptBack) files.put(target, textAt(content.place, text), use.place);
    }
  }
  files.isReadOnly = service.get('read_only').isTrue;
}
