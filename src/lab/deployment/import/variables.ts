import { linesOf, type SourceFile } from './files.ts';
import { IMPORT_LIMITS, PastLimit } from './limits.ts';

export type Variables = Map<string, string>;

const REFERENCE = /\$(?:\$|(\w+)|\{(\w+)(?:(:?)([-+?=])((?:[^{}]|\{[^{}]*\})*))?\})/g;

/** What stays in a text whose value could not be found. */
export const UNKNOWN_VALUE = /\$[{(\w]|\{\{/;

/** As Compose and the shell do, but a variable that is not known stays as it is, to be reported where it matters. */
export function interpolate(text: string, variables: Variables, onDefault?: (name: string) => void): string {
  let addedCharacters = 0;
  return text.replace(
    REFERENCE,
    (whole, bare?: string, braced?: string, colon = '', operator = '', other = '') => {
      const name = bare ?? braced;
      if (name === undefined) return '$';
      const value = variables.get(name);
      const isSet = colon ? Boolean(value) : value !== undefined;
      if (operator === '+') return isSet ? interpolate(other as string, variables) : '';
      if ((addedCharacters += value?.length ?? 0) > IMPORT_LIMITS.expansionCharacters)
        throw new PastLimit(`characters from $${name}`, IMPORT_LIMITS.expansionCharacters);
      if (isSet) return value as string;
      if (operator !== '-' && operator !== '=') return braced ? `\${${name}}` : whole;
      onDefault?.(name);
      if (operator === '=') variables.set(name, interpolate(other as string, variables));
      return interpolate(other as string, variables);
    },
  );
}

export function variablesIn(files: readonly SourceFile[]): Variables {
  const variables: Variables = new Map();
  for (const { text } of files.flatMap(linesOf)) {
    const [, name, , quoted, bare] = /^\s*(?:export )?(\w+)\s*=\s*(?:(["'])(.*)\2|(.*))/.exec(text) ?? [];
    if (name) variables.set(name, interpolate(quoted ?? bare.replace(/(^|\s)#.*/, '').trim(), variables));
  }
  return variables;
}
