import type { HereDoc, Redirection } from 'unbash';
import type { Line } from '../files.ts';
import { textOf } from './expansion.ts';
import type { Status, Streams } from './program.ts';
import type { Shell } from './shell.ts';
import { append, textAt } from './text.ts';

/** Runs `body` with its input and output sent elsewhere. What goes to standard error is dropped. */
export function redirected(
  redirects: readonly Redirection[],
  shell: Shell,
  outer: Streams,
  body: (streams: Streams) => Status,
): Status {
  const [streams, { place }] = [{ ...outer }, shell];
  let target: string | undefined;
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') {
      streams.input = hereDocumentOf(redirect, shell);
      continue;
    }
    const word = redirect.target ? textOf(redirect.target, shell) : '';
    const isOfErrors = redirect.descriptor?.type === 'FileDescriptor' && redirect.descriptor.value > 1;
    if (redirect.type === 'HereString') streams.input = textAt(place, `${word}\n`);
    else if (redirect.operator === '<') {
      streams.input = shell.read(word)?.slice();
      if (!streams.input) return 1;
    } else if (!isOfErrors && redirect.operator.includes('>')) {
      streams.output = [];
      target = redirect.operator === '>&' || word.startsWith('/dev/') ? undefined : word;
      const kept = target !== undefined && redirect.operator.endsWith('>>') ? shell.read(target) : undefined;
      if (target !== undefined && !shell.write(target, kept ?? [])) return 1;
    }
  }
  const status = body(streams);
  shell.place = place;
  if (target !== undefined) shell.write(target, append([...(shell.read(target) ?? [])], streams.output));
  return status;
}

function hereDocumentOf({ body, delimiter, operator }: HereDoc, shell: Shell): Line[] {
  const { file, line = 0 } = shell.place;
  const plain = delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])|\\\n/g, '$1');
  const content = body.parts ? textOf({ value: '', parts: body.parts }, shell) : plain;
  return textAt({ file, line }, operator === '<<-' ? content.replace(/^\t+/gm, '') : content);
}
