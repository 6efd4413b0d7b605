import { isScalar, type Node } from 'yaml';
import { isMapping } from '../../../../shared/mapping.ts';
import { InputError, type Path } from '../../../scenario/problems.ts';
import { checkText } from '../../../scenario/yaml-text.ts';
import type { SourceFile } from '../files.ts';
import { IMPORT_LIMITS, PastLimit } from '../limits.ts';
import { type Content, Field, type Origin } from './field.ts';
import { interpolate, type Lookup } from './interpolation.ts';
import { inLongForm } from './long-forms.ts';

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
    return checkText(padded, (root, lineOf, nodeAt) => {
      const fieldOf = (value: unknown, path: Path): Field => {
        const [node, defaulted] = [nodeAt(path), [] as string[]];
        let content: Content;
        if (Array.isArray(value)) content = value.map((item, index) => fieldOf(item, [...path, index]));
        else if (isMapping(value)) {
          const keys = Object.keys(value).filter((key) => path.length > 0 || !key.startsWith('x-'));
          content = new Map(keys.map((key) => [key, fieldOf(value[key], [...path, key])]));
        } else if (value !== null) content = interpolate(textOf(value, node), lookup, defaulted);
        const place = { file: file.name, line: lineOf(path) };
        return new Field(content, { place, folder, defaulted, tag: TAGS[node?.tag ?? ''] });
      };
      const whole = fieldOf(root, []);
      // In the oldest form, the whole file is the mapping of services.
      const isOldest = !whole.entries.some(([key]) =>
        /^(services|include|name|version|networks|volumes)$/.test(key),
      );
      checkShape(isOldest ? whole : whole.get('services'), isOldest ? [] : ['services']);
      return inLongForm(isOldest ? whole.with(new Map([['services', whole]])) : whole);
    });
  });
}

/** Compose reads `010` as octal, and keeps every digit of a long number. */
function textOf(value: unknown, node: Node | undefined): string {
  const source = isScalar(node) && typeof value === 'number' ? (node.source ?? '') : '';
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
