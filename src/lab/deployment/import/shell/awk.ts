import type { Place } from '../report.ts';
import { isKnown } from '../variables.ts';
import { type Memory, type Rule, rulesIn, type Value } from './awk-program.ts';
import { regexOf } from './patterns.ts';
import { type Call, NotFollowed, type Status, UnknownOutput } from './program.ts';
import { textAt, withEscapes } from './text.ts';

/** Such a program may do more than print. */
const HAS_EFFECTS = /system\s*\(|\bprintf?\b("[^"]*"|[^;}"])*[>|]/;
const MOST_FIELDS = 1000;

export function awk(call: Call): Status {
  const { flags, operands } = call.options('F:v:', NotFollowed);
  const [program = '', ...paths] = operands;
  if (HAS_EFFECTS.test(program)) throw new NotFollowed();
  const [rules, memory] = [rulesIn(program), new AwkMemory(call)];
  for (const separator of flags.get('F') ?? []) memory.set('FS', withEscapes(separator));
  for (const [name, ...value] of flags.get('v')?.map((each) => each.split('=')) ?? [])
    memory.set(name, withEscapes(value.join('=')));
  /** Whether the program goes on. */
  const apply = (stage: Rule['when']): boolean => {
    for (const { when, run } of rules) {
      const jump = when === stage && run(memory);
      if (jump) return jump === 'next';
    }
    return true;
  };
  if (apply('BEGIN'))
    for (const [index, line] of call.countableLines(paths).entries()) {
      memory.place = line;
      memory.set('NR', index + 1);
      memory.set('$0', line.text);
      if (!apply('line')) break;
    }
  apply('END');
  return 0;
}

class AwkMemory implements Memory {
  /** Of the line that is being read, which is where anything printed is said to come from. */
  place: Place;
  private readonly variables = new Map<string, Value>(
    Object.entries({ FS: ' ', OFS: ' ', ORS: '\n', NR: 0 }),
  );
  private fields: string[] = [];

  constructor(private readonly call: Call) {
    this.place = call.place;
  }

  get(name: string): Value {
    const position = name === 'NF' ? Infinity : positionOf(name);
    if (!position) return this.variables.get(name) ?? '';
    // An unknown value may be any number of fields.
    if (!isKnown(...this.fields.slice(0, position))) throw new UnknownOutput();
    return name === 'NF' ? this.fields.length : (this.fields[position - 1] ?? '');
  }

  set(name: string, value: Value): Value {
    const position = positionOf(name);
    if (name === 'NF' || position > MOST_FIELDS) throw new UnknownOutput();
    this.call.shell.system.spend(String(value));
    if (position > 0) {
      this.fields[position - 1] = String(value);
      this.variables.set('$0', this.fields.join(String(this.get('OFS'))));
    } else this.variables.set(name, value);
    if (name === '$0') this.fields = this.split(String(value), String(this.get('FS')));
    return value;
  }

  split(text: string, separator: string): string[] {
    if (separator === ' ') return text.split(/[ \t\n]+/).filter(Boolean);
    return text === '' ? [] : text.split(separator.length === 1 ? separator : regexOf(separator, true));
  }

  print(text: string): void {
    this.call.print(textAt(this.place, text));
  }

  spend(): void {
    this.call.shell.system.spend();
  }
}

/** 2 for `$2`, and 0 for anything that is not a field. */
function positionOf(name: string): number {
  return Number(/^\$(\d+)$/.exec(name)?.[1] ?? 0);
}
