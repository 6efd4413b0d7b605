import type { ReactElement } from 'react';
import type { Cue, Value } from '../../lab/lesson/cues.ts';
import type { Words } from '../../lab/lesson/schema.ts';
import { formatBytes, formatCount, formatDuration, formatShare } from '../common/format.ts';
import { Named } from '../common/named.tsx';
import { type Language, usePreferences } from '../state/preferences.ts';

const FORMATS = { count: formatCount, ms: formatDuration, share: formatShare, bytes: formatBytes };

export function inLanguage(words: Words, language: Language): string {
  return typeof words === 'string' ? words : words[language];
}

function spelt(value: Value): string {
  if (typeof value === 'string') return value;
  return Number.isNaN(value.amount) ? '–' : FORMATS[value.unit](value.amount);
}

/** A lesson's words, with `code`, the run's own `{figures}`, and nodes in their colours. It is never markup. */
export function Prose({ words, values = {} }: { words: Words; values?: Cue['values'] }): ReactElement {
  const language = usePreferences((preferences) => preferences.language);
  const fill = (whole: string, name: string): string =>
    Object.hasOwn(values, name) && values[name] ? spelt(values[name]) : whole;
  const pieces = inLanguage(words, language)
    .split(/`([^`]+)`/)
    .map((piece, index) =>
      index % 2 === 1 ? (
        <code key={index}>{piece}</code>
      ) : (
        <Named key={index}>{piece.replace(/\{([\w.-]+)\}/g, fill)}</Named>
      ),
    );
  return <>{pieces}</>;
}
