import { isMap, isScalar, isSeq, type Node, type Scalar } from 'yaml';
import { InputError, type Path } from '../../../scenario/problems.ts';
import { checkText } from '../../../scenario/yaml-text.ts';
import type { SourceFile } from '../files.ts';
import { IMPORT_LIMITS, PastLimit } from '../limits.ts';
import type { Place } from '../report.ts';
import { type Content, Field, type Origin } from './field.ts';
import { interpolate, type Lookup } from './interpolation.ts';
import { inLongForm } from './long-forms.ts';
import { inStandardYaml } from './loose-yaml.ts';

const TAGS: Record<string, Origin['tag']> = { '!reset': 'reset', '!override': 'override' };
const LISTS = ['volumes', 'ports', 'environment', 'networks', 'depends_on', 'links'];

/** The YAML documents of a file, with their variables filled in. Throws an InputError. */
export function documentsIn(file: SourceFile, folder: string, lookup: Lookup): Field[] {
  const texts = file.text.split(/^(?=--- *(?:#.*)?$)/m);
  if (texts.length > IMPORT_LIMITS.composeDocuments)
    throw new PastLimit('Compose documents', IMPORT_LIMITS.composeDocuments);
  let linesAbove = 0;
  return texts.flatMap((text) => {
    const padded = '\n'.repeat(linesAbove) + text;
    linesAbove += text.split('\n').length - 1;
    if (!/^[ \t]*(?!---|%)[^#\s]/m.test(text)) return [];
    return checkLoosely(padded, (_, lineOf, nodeAt) => {
      const whole = treeOf({
        nodeAt,
        placeAt: (path) => ({ file: file.name, line: lineOf(path) }),
        folder,
        lookup,
      });
      // In the oldest form, the whole file is the mapping of services.
      const isOldest = !whole.entries.some(([key]) =>
        /^(services|include|name|version|networks|volumes)$/.test(key),
      );
      checkShape(isOldest ? whole : whole.get('services'), isOldest ? [] : ['services']);
      return inLongForm(
        isOldest ? whole.with(new Map([['services', whole.mapEntries(withNetworkMode)]])) : whole,
      );
    });
  });
}

/** A text that is standard as it stands is left alone, as its scripts may have lines that only look like YAML. */
const checkLoosely: typeof checkText = (text, check) => {
  try {
    return checkText(text, check);
  } catch (error) {
    if (!(error instanceof InputError) || inStandardYaml(text) === text) throw error;
    return checkText(inStandardYaml(text), check);
  }
};

/** The oldest form says `net`. */
function withNetworkMode(service: Field): Field {
  if (!service.has('net')) return service;
  return service.with(
    new Map(service.entries.map(([key, value]) => [key === 'net' ? 'network_mode' : key, value])),
  );
}

interface Document {
  nodeAt: (path: Path) => Node | undefined;
  placeAt: (path: Path) => Place;
  folder: string;
  lookup: Lookup;
}

function treeOf(document: Document, path: Path = []): Field {
  const [node, defaulted] = [document.nodeAt(path), [] as string[]];
  let content: Content;
  if (isSeq(node)) content = node.items.map((_, index) => treeOf(document, [...path, index]));
  else if (isMap(node)) {
    const keys = node.items.flatMap(({ key }) => (isScalar(key) && key.source ? key.source : []));
    const merged = keys.includes('<<') ? treeOf(document, [...path, '<<']) : undefined;
    content = new Map(
      (merged?.isMapping ? [merged] : (merged?.items.toReversed() ?? [])).flatMap(({ entries }) => entries),
    );
    for (const key of keys.filter((each) => each !== '<<' && (path.length > 0 || !each.startsWith('x-')))) {
      const [own, anchored] = [treeOf(document, [...path, key]), content.get(key)];
      // A `!reset` drops what earlier files say, but lets an anchor's value show through.
      const showsThrough = anchored && own.origin.tag === 'reset';
      content.set(
        key,
        showsThrough ? new Field(anchored.content, { ...anchored.origin, tag: 'override' }) : own,
      );
    }
  } else if (isScalar(node) && node.value !== null)
    content = interpolate(textOf(node), document.lookup, defaulted);
  return new Field(content, {
    place: document.placeAt(path),
    folder: document.folder,
    defaulted,
    tag: TAGS[node?.tag ?? ''],
  });
}

/** Compose reads `010` as octal, and keeps every digit of a long number. */
function textOf({ value, source = '' }: Scalar): string {
  if (typeof value !== 'number') return String(value);
  if (/^0[0-7]+$/.test(source)) return String(parseInt(source, 8));
  return /^[1-9]\d*$/.test(source) ? source : String(value);
}

/** Mangled YAML often still parses, as something else. */
function checkShape(services: Field, path: Path): void {
  const refuse = (message: string, ...keys: string[]): never => {
    throw new InputError([{ path: [...path, ...keys], message }]);
  };
  if (services.exists && !services.isMapping)
    refuse('expected services, each with its settings indented under it');
  for (const [name, service] of services.entries) {
    if (!service.isMapping && !service.origin.tag && !name.startsWith('x-'))
      refuse("expected a service's settings, indented under its name", name);
    for (const key of LISTS)
      if (service.get(key).text !== undefined && !service.get(key).origin.tag)
        refuse(`expected ${key} to be a list`, name, key);
  }
}
