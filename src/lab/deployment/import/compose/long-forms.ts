// Compose has a short and a long way to write many fields. Only the long forms can be merged key by key.
import { IMPORT_LIMITS } from '../limits.ts';
import { isKnown } from '../variables.ts';
import { Field } from './field.ts';

const PORT = /^(?:(?:\[?(.*?)\]?:)?([^:]*):)?([^:/]+)(?:\/(\w+))?$/;
const VOLUME = /^((?:[A-Za-z]:)?[^:]+):([^:]+)(?::(.*))?$/;

const LONG_FORMS: Record<string, (field: Field) => Field> = {
  environment: (field) => mappingOf(field, undefined),
  labels: (field) => mappingOf(field, ''),
  networks: (field) => mappingOf(field, undefined),
  depends_on: (field) => mappingOf(field, undefined),
  build: (field) =>
    keyed(field, 'context').mapEntries((each, key) => (key === 'args' ? mappingOf(each, undefined) : each)),
  extends: (field) => keyed(field, 'service'),
  env_file: (field) => listOf(field, (item) => keyed(item, 'path')),
  configs: (field) => listOf(field, (item) => keyed(item, 'source')),
  secrets: (field) => listOf(field, (item) => keyed(item, 'source')),
  tmpfs: (field) => listOf(field, (item) => item),
  ports: (field) => listOf(field, portsOf),
  volumes: (field) => listOf(field, volumeOf),
  extra_hosts: extraHostsOf,
};

export function inLongForm(document: Field): Field {
  const longService = (service: Field): Field =>
    service.mapEntries((field, key) =>
      field.exists && Object.hasOwn(LONG_FORMS, key) ? LONG_FORMS[key](field) : field,
    );
  return document.mapEntries((field, key) => {
    if (key === 'include') return listOf(field, (item) => keyed(item, 'path'));
    return key === 'services' ? field.mapEntries(longService) : field;
  });
}

function keyed(field: Field, key: string): Field {
  return field.text === undefined ? field : field.asMapping({ [key]: field.text });
}

function listOf(field: Field, longForm: (item: Field) => Field | Field[]): Field {
  return field.with(field.items.flatMap((item) => longForm(item === field ? item.beside(item.text) : item)));
}

/** From a list of `NAME=value`, where `bare` is the value of a name that stands alone. */
function mappingOf(field: Field, bare: string | undefined): Field {
  if (field.isMapping) return field;
  const entries = field.items.map((item): [string, Field] => {
    const [name, ...rest] = (item.text ?? '').split('=');
    return [name, item.with(rest.length > 0 ? rest.join('=') : bare)];
  });
  return new Field(new Map(entries), { ...field.origin, isListed: true });
}

function portsOf(item: Field): Field[] {
  if (item.text === undefined) return [item];
  const [, host_ip, published, target = '', protocol] = PORT.exec(item.text) ?? [];
  const [first, last = first] = target.split('-').map(Number);
  // A very long range, such as that of a media server, stays in one piece.
  if (!(last > first) || last - first > IMPORT_LIMITS.portsInRange)
    return [item.asMapping({ host_ip, published: published || undefined, target, protocol })];
  return Array.from({ length: last - first + 1 }, (_, index) =>
    item.asMapping({
      host_ip,
      published: published ? String(parseInt(published) + index) : undefined,
      target: String(first + index),
      protocol,
    }),
  );
}

function volumeOf(item: Field): Field {
  if (item.text === undefined) return item;
  const [, source, target = item.text, options] = VOLUME.exec(item.text) ?? [];
  const isPath = source !== undefined && (/^[.~]|[/\\]/.test(source) || !isKnown(source));
  const read_only = options?.split(',').includes('ro') ? 'true' : undefined;
  return item.asMapping({ type: isPath ? 'bind' : 'volume', source, target, read_only });
}

/** As a list of `name=address`. */
function extraHostsOf(field: Field): Field {
  if (!field.isMapping) return listOf(field, (item) => item.with(item.text?.replace(/[:=]/, '=')));
  return field.with(
    field.entries.flatMap(([name, { items }]) => items.map((item) => item.with(`${name}=${item.text}`))),
  );
}
