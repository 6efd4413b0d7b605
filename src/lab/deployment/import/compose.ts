import { isMapping } from '../../../shared/mapping.ts';
import { InputError, type Path } from '../../scenario/problems.ts';
import { checkText } from '../../scenario/yaml-text.ts';
import { folderOf, type SourceFile } from './files.ts';
import type { Findings } from './instance.ts';
import { COMPOSE_WHY } from './compose-reasons.ts';
import { WHY } from './reasons.ts';
import type { Place } from './report.ts';
import { interpolate, type Variables, variablesIn } from './variables.ts';

/** A value in a Compose file, which knows where it stands. Asking for what is not there gives an empty one. */
export class Field {
  constructor(
    readonly value: unknown,
    private readonly path: Path,
    readonly origin: Origin,
  ) {}

  get exists(): boolean {
    return this.value !== undefined && this.value !== null;
  }

  get place(): Place {
    return { file: this.origin.file.name, line: this.origin.lineOf(this.path) };
  }

  /** With its variables filled in. Undefined unless it is a scalar. */
  get text(): string | undefined {
    return this.filledIn((name) => this.origin.onDefault(name, this.place));
  }

  /** The same, with no word in the report. */
  filledIn(onDefault?: (name: string) => void): string | undefined {
    if (!this.exists || typeof this.value === 'object') return undefined;
    return interpolate(String(this.value as string), this.origin.variables, onDefault);
  }

  get items(): Field[] {
    return Array.isArray(this.value) ? this.value.map((_, index) => this.get(index)) : [];
  }

  /** Those of a mapping, or of a list of `NAME=value`. */
  get entries(): [string, Field][] {
    if (isMapping(this.value)) return Object.keys(this.value).map((key) => [key, this.get(key)]);
    return this.items.map(({ value, path }) => {
      const [name, ...rest] = String(value).split('=');
      return [name, new Field(rest.length > 0 ? rest.join('=') : undefined, path, this.origin)];
    });
  }

  get(key: string | number): Field {
    const isThere = typeof this.value === 'object' && this.exists && Object.hasOwn(this.value as object, key);
    return new Field(isThere ? (this.value as never)[key] : undefined, [...this.path, key], this.origin);
  }
}

interface Origin {
  file: SourceFile;
  root: unknown;
  variables: Variables;
  lineOf: (path: Path) => number;
  onDefault: (name: string, place: Place) => void;
}

/** A service, with what it extends and what overrides it. Later layers win. */
export class Service {
  constructor(
    readonly name: string,
    readonly layers: Field[],
  ) {}

  get place(): Place {
    return (this.layers.at(-1) as Field).place;
  }

  get(key: string): Field {
    return (this.layers.findLast((layer) => layer.get(key).exists) ?? this.layers[0]).get(key);
  }

  /** Of a list that layers add to. */
  items(key: string): Field[] {
    return this.layers.flatMap((layer) => layer.get(key).items);
  }

  entries(key: string): [string, Field][] {
    return this.layers.flatMap((layer) => layer.get(key).entries);
  }
}

const DEEPEST_EXTENSION = 8;

export function servicesIn(findings: Findings): Service[] {
  const listings = new Map(findings.files.ofKind('compose').map((file) => [file, listingOf(file, findings)]));
  const layersOf = (layer: Field, depth: number): Field[] => {
    const base = layer.get('extends');
    if (!base.exists || depth > DEEPEST_EXTENSION) return [layer];
    const path = base.get('file').text;
    const file = path ? findings.files.find(folderOf(layer.origin.file.path), path) : layer.origin.file;
    if (!file) findings.report.add('missing', base.place, path ?? '', WHY.notGiven);
    const parent = file && listings.get(file)?.get(base.get('service').text ?? base.text ?? '');
    return [...(parent?.exists ? layersOf(parent, depth + 1) : []), layer];
  };
  const all = [...listings.values()]
    .flatMap((listing) => listing?.entries ?? [])
    .filter(([name, field]) => isMapping(field.value) && !name.startsWith('x-'))
    .map(([name, field]) => new Service(name, layersOf(field, 0)))
    // A file that others extend holds patterns, not services.
    .filter(({ layers }) => !layers.at(-1)?.origin.file.isUsed);
  const isWhole = (service: Service): boolean => service.get('image').exists || service.get('build').exists;
  const services = all.filter(isWhole);
  for (const override of all.filter((service) => !isWhole(service)))
    services.find(({ name }) => name === override.name)?.layers.push(...override.layers);
  return services;
}

/** The mapping of services, which in the oldest form is the whole file. */
function listingOf(file: SourceFile, { files, report }: Findings): Field | undefined {
  const folder = folderOf(file.path);
  const sources = files
    .ofKind('variables')
    .filter(({ path }) => path === `${folder}.env` || !/\.env\b/.test(path));
  for (const source of sources) source.isUsed = true;
  const onDefault = (name: string, place: Place): void =>
    report.add('assumed', place, `\${${name}}`, COMPOSE_WHY.defaulted);
  try {
    return checkText(file.text, (root, lineOf) => {
      const whole = new Field(root, [], { file, root, variables: variablesIn(sources), lineOf, onDefault });
      const hasServices = isMapping(root) && 'services' in root;
      checkShape(hasServices ? root.services : root, hasServices);
      return hasServices ? whole.get('services') : whole;
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const [{ line, message }] = error.problems;
    report.add('refused', { file: file.name, line }, 'YAML', WHY.unreadable(message));
    return undefined;
  }
}

/** Mangled YAML often still parses, as something else. */
function checkShape(services: unknown, hasServices: boolean): void {
  const refuse = (message: string, ...path: string[]): never => {
    throw new InputError([{ path: hasServices ? ['services', ...path] : path, message }]);
  };
  if (!isMapping(services)) return refuse('expected services, each with its settings indented under it');
  for (const [name, service] of Object.entries(services)) {
    if (hasServices && !isMapping(service))
      refuse("expected a service's settings, indented under its name", name);
    for (const key of ['volumes', 'ports', 'environment', 'networks', 'depends_on', 'links'])
      if (isMapping(service) && typeof service[key] === 'string')
        refuse(`expected ${key} to be a list`, name, key);
  }
}
