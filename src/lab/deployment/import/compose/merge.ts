import { normalPath } from '../files.ts';
import { Field } from './field.ts';

/** A later value replaces these whole, where any other list is added to. */
const REPLACED = /^(command|entrypoint|test)$/;

const VARIABLES = /^(environment|labels|args)$/;

/** Two items of such a list are the same thing when these agree, and then the later one wins. */
const IDENTITIES: Record<string, (item: Field) => unknown> = {
  volumes: (item) => normalPath(item.get('target').text ?? ''),
  configs: (item) => item.get('target').text ?? `/${item.get('source').text}`,
  secrets: (item) => item.get('target').text ?? `/run/secrets/${item.get('source').text}`,
  env_file: (item) => normalPath(item.get('path').origin.folder, item.get('path').text ?? ''),
  ports: (item) =>
    [
      item.get('host_ip').text ?? '0.0.0.0',
      item.get('published').text,
      item.get('target').text,
      item.get('protocol').text ?? 'tcp',
    ].join(' '),
};

/** `later` laid over `earlier`. Its tags are kept, as a service that extends another also overrides files. */
export function merge(earlier: Field, later: Field, key = ''): Field {
  if (later.origin.tag || !earlier.exists) return later;
  if (!later.exists) return REPLACED.test(key) && !earlier.isMapping ? later : earlier;
  if (earlier.isMapping && later.isMapping) {
    if (VARIABLES.test(key)) return mergeVariables(earlier, later);
    const overlaid = later.mapEntries((each, name) => merge(earlier.get(name), each, name));
    return earlier.with(new Map([...earlier.entries, ...overlaid.entries]));
  }
  const areLists = Array.isArray(earlier.content) && Array.isArray(later.content);
  return areLists && !REPLACED.test(key) ? later.with([...earlier.items, ...later.items]) : later;
}

function mergeVariables(earlier: Field, later: Field): Field {
  const applied = later.entries.filter(
    ([, { origin }]) => origin.tag !== 'reset' || !earlier.origin.isListed,
  );
  return new Field(new Map([...earlier.entries, ...applied]), { ...earlier.origin, isListed: true });
}

/** Without tags, without what was reset, and with each item of a list once. */
export function settled(field: Field, key = ''): Field {
  const isKept = (child: Field): boolean => child.origin.tag !== 'reset';
  const origin = { ...field.origin, tag: undefined };
  if (field.isMapping) {
    const kept = field.entries.filter(([, child]) => isKept(child));
    return new Field(new Map(kept.map(([name, child]) => [name, settled(child, name)])), origin);
  }
  if (!Array.isArray(field.content)) return new Field(field.content, origin);
  const items = field.content.filter(isKept).map((item) => settled(item));
  if (REPLACED.test(key)) return new Field(items, origin);
  const identityOf = Object.hasOwn(IDENTITIES, key)
    ? IDENTITIES[key]
    : (item: Field): unknown => item.text ?? item;
  return new Field([...new Map(items.map((item) => [identityOf(item), item])).values()], origin);
}
