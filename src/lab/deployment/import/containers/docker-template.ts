// The templates of `docker inspect --format` and `docker ps --format`, as far as fields, `index` and `range` go.
import { UnknownOutput } from '../shell/program.ts';

export type Facts = string | { [name: string]: Facts };

const RANGE =
  /\{\{-?\s*range\s+(?:(?:(\$\w+)\s*,\s*)?(\$\w+)\s*:=\s*)?([^}]*?)\s*-?\}\}(.*?)\{\{-?\s*end\s*-?\}\}/gs;
const ACTION = /\{\{-?\s*([^}]*?)\s*-?\}\}/g;
const LONGEST_TEMPLATE = 500;

export function rendered(template: string, facts: Facts): string {
  if (template.length > LONGEST_TEMPLATE) throw new UnknownOutput();
  const withRanges = template.replace(RANGE, (_, key = '', value = '', over: string, body: string) =>
    Object.entries(valueOf(over, { '': facts }))
      .map(([name, each]) => filledIn(body, { '': each, [key || '$']: name, [value || '$']: each }))
      .join(''),
  );
  return filledIn(withRanges, { '': facts });
}

/** `scope` has each variable by its name, and the current value under the empty name. */
function filledIn(text: string, scope: Record<string, Facts>): string {
  return text.replace(ACTION, (_, action: string) => {
    const value = action === 'println' ? '\n' : valueOf(action, scope);
    if (typeof value !== 'string') throw new UnknownOutput();
    return value;
  });
}

function valueOf(action: string, scope: Record<string, Facts>): Facts {
  const [, holder = action, key, rest = ''] = /^\(?index\s+(\S+)\s+"([^"]*)"\s*\)?(\S*)$/.exec(action) ?? [];
  const [variable, ...fields] = holder.split('.');
  return [variable, ...fields, ...(key === undefined ? [] : [key]), ...rest.split('.').slice(1)].reduce(
    memberOf,
    scope,
  );
}

function memberOf(facts: Facts, name: string): Facts {
  const entries = typeof facts === 'string' ? [] : Object.entries(facts);
  // A network's name begins with that of its project, which may not be the one that the importer has assumed.
  const [, member] =
    entries.find(([key]) => key === name) ??
    entries.find(([key]) => key.includes('_') && name.endsWith(key.slice(key.indexOf('_')))) ??
    [];
  if (member === undefined) throw new UnknownOutput();
  return member;
}
