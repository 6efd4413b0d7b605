import { type Files, linesOf } from '../files.ts';
import { literally } from '../shell/patterns.ts';
import { Field } from './field.ts';

export function scaleOf(service: Field): Field {
  return service.get('deploy').has('replicas') ? service.get('deploy', 'replicas') : service.get('scale');
}

/** Many projects start one copy of each service, and leave it to a script or to their README to add more. */
export function scaledByHand(name: string, service: Field, files: Files): Field {
  if (scaleOf(service).exists || !canBeCopied(service) || /master|primary/i.test(name)) return service;
  const scales = new RegExp(`\\bscale\\b.*[ =_]${literally(name)}=([2-9])\\b`);
  for (const { file, line, text } of files.ofKind('script').flatMap(linesOf)) {
    const count = scales.exec(text)?.[1];
    if (!count) continue;
    const scale = new Field(count, { place: { file, line }, folder: service.origin.folder });
    return service.with(new Map([...service.entries, ['scale', scale]]));
  }
  return service;
}

/** Two containers cannot have one name, one address or one published port. */
function canBeCopied(service: Field): boolean {
  return (
    !service.has('container_name') &&
    !service.get('networks').entries.some(([, network]) => network.has('ipv4_address')) &&
    !service.get('ports').items.some((port) => /^\d+$/.test(port.get('published').text ?? ''))
  );
}
