import { InputError } from '../../../scenario/problems.ts';
import { COMPOSE_WHY } from '../compose-reasons.ts';
import { type Files, folderOf, normalPath, type SourceFile } from '../files.ts';
import { IMPORT_LIMITS, PastLimit } from '../limits.ts';
import { WHY } from '../reasons.ts';
import type { Report } from '../report.ts';
import { spelledOut } from '../variables.ts';
import { documentsIn } from './documents.ts';
import { Field } from './field.ts';
import { assignmentsIn, type Lookup } from './interpolation.ts';
import { merge, settled } from './merge.ts';

/** What the files of one project, or of one `include`, have in common. */
interface Scope {
  folder: string;
  lookup: Lookup;
  /** The files that led here. */
  trail: SourceFile[];
}

/** Makes one model of several Compose files, with all that they include and extend. */
export class Loader {
  /** Those that were read for another file's sake. */
  readonly referenced = new Set<SourceFile>();
  /** Files that services extend. Many services may extend one. */
  private readonly bases = new Map<SourceFile, { lookup: Lookup; services: Field }>();
  private documentCount = 0;

  constructor(
    private readonly files: Files,
    private readonly report: Report,
  ) {}

  load(sources: readonly SourceFile[], { folder, lookup, trail }: Scope): Field {
    let model = new Field(undefined, { place: { file: sources[0].name }, folder });
    for (const source of sources) {
      const scope = { folder, lookup, trail: [...trail, source] };
      for (const document of this.documentsOf(source, scope)) {
        const included = document.get('include').items.flatMap((entry) => this.included(entry, scope) ?? []);
        const whole = [...included, document.without('include')].reduce((a, b) => merge(a, b));
        const resolved = whole.mapEntries((services, key) =>
          key === 'services'
            ? services.mapEntries((each) => this.extended(each, services, scope, []))
            : services,
        );
        model = settled(merge(model, resolved));
      }
    }
    return model.mapEntries((services, key) =>
      key === 'services' ? services.mapEntries((service) => withValues(service, lookup)) : services,
    );
  }

  /** The variables of `sources`, where a later file wins and `outer` wins over all. */
  variablesIn(sources: readonly SourceFile[], outer: Lookup): Lookup {
    const values = new Map<string, string>();
    const lookup: Lookup = (name) => outer(name) ?? values.get(name);
    for (const source of sources)
      for (const { name, value } of assignmentsIn(source, lookup)) values.set(name, value);
    return lookup;
  }

  /** Names it in the report when it was not given. */
  fileAt({ text = '', origin, place }: Field): SourceFile | undefined {
    const file = this.files.find(origin.folder, text);
    if (file) this.referenced.add(file);
    else this.report.add('missing', place, spelledOut(text), WHY.notGiven);
    return file;
  }

  private documentsOf(file: SourceFile, { folder, lookup }: Scope): Field[] {
    if (++this.documentCount > IMPORT_LIMITS.composeDocuments)
      throw new PastLimit('Compose documents', IMPORT_LIMITS.composeDocuments);
    file.isUsed = true;
    try {
      return documentsIn(file, folder, lookup);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const [{ line, message }] = error.problems;
      this.report.add('refused', { file: file.name, line }, 'YAML', WHY.unreadable(message));
      return [];
    }
  }

  private included(entry: Field, { lookup, trail }: Scope): Field | undefined {
    const sources = entry.get('path').items.flatMap((path) => this.fileAt(path) ?? []);
    if (sources.length === 0) return undefined;
    if (sources.some((source) => trail.includes(source))) {
      this.report.add('refused', entry.place, 'include', COMPOSE_WHY.circle);
      return undefined;
    }
    const stated = entry.get('project_directory').text;
    const folder = stated
      ? folderOf(normalPath(entry.origin.folder, stated, '.env'))
      : folderOf(sources[0].path);
    const variables = entry.has('env_file')
      ? entry.get('env_file').items.flatMap((path) => this.fileAt(path) ?? [])
      : this.files.all.filter(({ path }) => path === `${folder}.env`);
    return this.load(sources, { folder, lookup: this.variablesIn(variables, lookup), trail }).without('name');
  }

  private extended(service: Field, siblings: Field, scope: Scope, trail: string[]): Field {
    const [link, own] = [service.get('extends'), service.without('extends')];
    if (!link.exists || link.origin.tag === 'reset') return service;
    const step = `${link.place.file}:${link.place.line}:${link.get('service').text}`;
    if (trail.includes(step) || trail.length > IMPORT_LIMITS.composeDocuments) {
      this.report.add('refused', link.place, 'extends', COMPOSE_WHY.circle);
      return own;
    }
    const services = link.has('file') ? this.servicesAt(link.get('file'), scope) : siblings;
    if (!services) return own;
    const base = services.get(link.get('service').text ?? '');
    if (!base.exists) this.report.add('refused', link.place, 'extends', COMPOSE_WHY.noSuch('service'));
    const inherited = settled(this.extended(base, services, scope, [...trail, step]));
    return own.with(merge(inherited, own.beside(own.content)).content);
  }

  private servicesAt(path: Field, scope: Scope): Field | undefined {
    const file = this.fileAt(path);
    if (!file) return undefined;
    const known = this.bases.get(file);
    if (known?.lookup === scope.lookup) return known.services;
    const documents = this.documentsOf(file, { ...scope, folder: folderOf(file.path) });
    const services = documents.reduce((a, b) => merge(a, b), path.beside(undefined)).get('services');
    this.bases.set(file, { lookup: scope.lookup, services });
    return services;
  }
}

/** A variable that is listed with no value takes the one that the project has for it. */
function withValues(service: Field, lookup: Lookup): Field {
  const fill = (variables: Field): Field =>
    variables.mapEntries((value, name) => (value.exists ? value : value.with(lookup(name))));
  return service.mapEntries((field, key) => {
    if (key === 'build') return field.mapEntries((each, name) => (name === 'args' ? fill(each) : each));
    return key === 'environment' ? fill(field) : field;
  });
}
