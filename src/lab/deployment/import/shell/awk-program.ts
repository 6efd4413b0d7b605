// Turns the text of an awk program into functions. It knows what one-line programs use: patterns, fields,
// variables, arrays, `if`, `for`, `print`, `printf` and the string functions. Anything else is unknown.
import { isKnown } from '../variables.ts';
import { calculate } from './arithmetic.ts';
import { formatted } from './format.ts';
import { regexOf } from './patterns.ts';
import { UnknownOutput } from './program.ts';
import { withEscapes } from './text.ts';

export type Value = string | number;

/** What a running program reads and changes. Fields are named `$1`, and the elements of an array `a[1]`. */
export interface Memory {
  get(name: string): Value;
  set(name: string, value: Value): Value;
  split(text: string, separator: string): string[];
  print(text: string): void;
  /** Counts one round of a loop against the limits. */
  spend(): void;
}

interface Expression {
  (memory: Memory): Value;
  /** Of one that can be assigned to. */
  nameIn?: (memory: Memory) => string;
  /** Of a regular expression between slashes. */
  pattern?: string;
}

type Statement = (memory: Memory) => 'next' | 'exit' | undefined;

export interface Rule {
  when: 'BEGIN' | 'END' | 'line';
  run: Statement;
}

/** A slash begins a regular expression, unless it follows a value. */
const TOKEN =
  /(?<![\w)\]"]\s*)\/(?:\\.|\[[^\]]*\]|[^/\\])+\/|"(?:\\.|[^"\\])*"|[\d.]+|\w+|&&|\|\||\+\+|--|!~|[-+=!<>]=|[^ \t]/g;
/** From the loosest to the tightest. Values that stand side by side are joined, which the empty list stands for. */
const LEVELS = [
  ['||'],
  ['&&'],
  ['~', '!~'],
  ['==', '!=', '<', '<=', '>', '>='],
  [],
  ['+', '-'],
  ['*', '/', '%'],
];
const UNSUPPORTED = /^(getline|in|while|do|delete|function|break|continue|else|RS|ENVIRON|FNR|FILENAME)$/;
const LONGEST_PROGRAM = 1000;

function known(value: Value): string {
  if (!isKnown(String(value))) throw new UnknownOutput();
  return String(value);
}

function numberOf(value: Value): number {
  return parseFloat(known(value)) || 0;
}

function isTrue(value: Value): boolean {
  return known(value) !== '' && Number(value) !== 0;
}

function combined(operator: string, left: Expression, right: Expression): Expression {
  if (operator === '||') return (memory) => Number(isTrue(left(memory)) || isTrue(right(memory)));
  if (operator === '&&') return (memory) => Number(isTrue(left(memory)) && isTrue(right(memory)));
  // As for grep, an unknown value is taken not to decide whether a whole line matches.
  if (operator.endsWith('~'))
    return (memory) => {
      const text = left === WHOLE_LINE ? String(left(memory)) : known(left(memory));
      return Number(regexIn(right, memory).test(text) === (operator === '~'));
    };
  return (memory) => {
    const [a, b] = [left(memory), right(memory)];
    if (operator === '') return `${a}${b}`;
    const areTexts = /[=<>]/.test(operator) && [a, b].some((each) => !/^-?\d*\.?\d+$/.test(known(each)));
    const isUnsetAsNumber = [a, b].includes('') && [a, b].some((each) => typeof each === 'number');
    if (!areTexts || isUnsetAsNumber) return calculate(operator, numberOf(a), numberOf(b));
    return calculate(operator, Number(known(a) > known(b)), Number(known(a) < known(b)));
  };
}

function regexIn(expression: Expression, memory: Memory, flags = ''): RegExp {
  return regexOf(expression.pattern ?? known(expression(memory)), true, flags);
}

function variable(nameIn: (memory: Memory) => string): Expression {
  return Object.assign((memory: Memory) => memory.get(nameIn(memory)), { nameIn });
}

function store({ nameIn }: Expression, memory: Memory, value: Value): Value {
  if (!nameIn) throw new UnknownOutput();
  return memory.set(nameIn(memory), value);
}

const WHOLE_LINE = variable(() => '$0');

function substitution(flags: string): (args: Expression[], memory: Memory) => Value {
  return ([pattern, replacement, target = WHOLE_LINE], memory) => {
    let count = 0;
    const text = known(target(memory)).replace(regexIn(pattern, memory, flags), (match) => {
      count++;
      return known(replacement(memory)).replaceAll('&', () => match);
    });
    if (count > 0) store(target, memory, text);
    return count;
  };
}

/** Each with the fewest arguments that it takes. */
const FUNCTIONS = new Map<string, [fewest: number, call: (args: Expression[], memory: Memory) => Value]>(
  Object.entries({
    sub: [2, substitution('')],
    gsub: [2, substitution('g')],
    length: [0, ([text = WHOLE_LINE], memory) => known(text(memory)).length],
    tolower: [1, ([text], memory) => known(text(memory)).toLowerCase()],
    toupper: [1, ([text], memory) => known(text(memory)).toUpperCase()],
    index: [2, ([text, part], memory) => known(text(memory)).indexOf(known(part(memory))) + 1],
    substr: [
      2,
      ([text, first, length], memory) =>
        known(text(memory))
          .slice(Math.max(0, numberOf(first(memory)) - 1))
          .slice(0, length ? Math.max(0, numberOf(length(memory))) : undefined),
    ],
    split: [
      2,
      ([text, array, separator = variable(() => 'FS')], memory) => {
        const parts = memory.split(known(text(memory)), separator.pattern ?? known(separator(memory)));
        const name = array.nameIn?.(memory);
        for (let index = 0; index < parts.length || memory.get(`${name}[${index + 1}]`) !== ''; index++)
          memory.set(`${name}[${index + 1}]`, parts[index] ?? '');
        return parts.length;
      },
    ],
  }),
);

export function rulesIn(program: string): Rule[] {
  if (known(program).length > LONGEST_PROGRAM) throw new UnknownOutput();
  return new Parser(program.match(TOKEN) ?? []).rules();
}

class Parser {
  constructor(private readonly tokens: string[]) {}

  rules(): Rule[] {
    const rules: Rule[] = [];
    while (this.skipSeparators()) {
      const when = this.take('BEGIN') ? 'BEGIN' : this.take('END') ? 'END' : 'line';
      const pattern = this.next === '{' ? undefined : this.expression();
      const action = this.next === '{' ? this.statement() : printing('print', []);
      rules.push({
        when,
        run: (memory) => (!pattern || isTrue(pattern(memory)) ? action(memory) : undefined),
      });
    }
    return rules;
  }

  private get next(): string {
    return this.tokens[0] ?? '';
  }

  private take(...wanted: string[]): string | undefined {
    return wanted.includes(this.next) ? this.tokens.shift() : undefined;
  }

  /** Gives what was read before the token. */
  private before<T>(read: T, token: string): T {
    if (!this.take(token)) throw new UnknownOutput();
    return read;
  }

  /** Whether anything follows them. */
  private skipSeparators(): boolean {
    while (this.take(';', '\n'));
    return this.tokens.length > 0;
  }

  private statement(): Statement {
    this.skipSeparators();
    const word = this.take('{', 'if', 'for', 'print', 'printf', 'next', 'exit');
    if (word === '{') return this.block();
    if (word === 'if') return this.branch();
    if (word === 'for') return this.loop();
    if (word === 'next' || word === 'exit')
      return /^[;}\n]$/.test(this.next) ? () => word : this.before(() => word, '0');
    if (word) return printing(word, this.take('(') ? this.before(this.list(), ')') : this.list());
    const expression = this.expression();
    return (memory) => void expression(memory);
  }

  private block(): Statement {
    const statements: Statement[] = [];
    while (this.skipSeparators() && this.next !== '}') statements.push(this.statement());
    this.before(statements, '}');
    return (memory) => {
      for (const statement of statements) {
        const jump = statement(memory);
        if (jump) return jump;
      }
      return undefined;
    };
  }

  private branch(): Statement {
    const [condition, taken] = [this.operand(), this.statement()];
    const other = this.skipSeparators() && this.take('else') ? this.statement() : undefined;
    return (memory) => (isTrue(condition(memory)) ? taken : other)?.(memory);
  }

  private loop(): Statement {
    this.before(undefined, '(');
    const [first, goesOn, step] = [';', ';', ')'].map((end) => this.before(this.expression(), end));
    const body = this.statement();
    return (memory) => {
      for (first(memory); isTrue(goesOn(memory)); step(memory)) {
        memory.spend();
        const jump = body(memory);
        if (jump) return jump;
      }
      return undefined;
    };
  }

  private list(): Expression[] {
    const expressions = /^[;})\n]$/.test(this.next) ? [] : [this.expression()];
    while (this.take(',')) expressions.push(this.expression());
    return expressions;
  }

  private expression(): Expression {
    const left = this.level(0);
    const operator = this.take('=', '+=', '-=');
    if (!operator) return left;
    const right = operator === '=' ? this.expression() : combined(operator[0], left, this.expression());
    return (memory) => store(left, memory, right(memory));
  }

  private level(depth: number): Expression {
    if (depth === LEVELS.length) return this.stepped();
    const takeOperator = (): string | undefined =>
      LEVELS[depth].length > 0 ? this.take(...LEVELS[depth]) : /^[\w"$(]/.test(this.next) ? '' : undefined;
    let left = this.level(depth + 1);
    for (let operator = takeOperator(); operator !== undefined; operator = takeOperator())
      left = combined(operator, left, this.level(depth + 1));
    return left;
  }

  private stepped(): Expression {
    const operand = this.operand();
    const step = this.take('++', '--');
    if (!step) return operand;
    return (memory) => {
      const value = numberOf(operand(memory));
      store(operand, memory, calculate(step[0], value, 1));
      return value;
    };
  }

  private operand(): Expression {
    const token = this.tokens.shift() ?? '';
    if (token === '(') return this.before(this.expression(), ')');
    if (/^[\d.]/.test(token)) return () => Number(token);
    if (/^".*"$/s.test(token)) return () => withEscapes(token.slice(1, -1).replaceAll('\\"', '"'));
    if (/^\/.+\/$/s.test(token)) {
      const pattern = token.slice(1, -1);
      return Object.assign(
        combined('~', WHOLE_LINE, () => pattern),
        { pattern },
      );
    }
    if (token === '!' || token === '-' || token === '$') {
      const operand = token === '$' ? this.operand() : this.stepped();
      if (token === '$') return variable((memory) => `$${numberOf(operand(memory))}`);
      return (memory) => (token === '!' ? Number(!isTrue(operand(memory))) : -numberOf(operand(memory)));
    }
    if (!/^\w/.test(token) || UNSUPPORTED.test(token)) throw new UnknownOutput();
    if (this.next === '(' || token === 'length') return this.call(token);
    const key = this.take('[') && this.before(this.expression(), ']');
    return variable((memory) => (key ? `${token}[${known(key(memory))}]` : token));
  }

  private call(name: string): Expression {
    const args = this.take('(') ? this.before(this.list(), ')') : [];
    const [fewest = 0, call] = FUNCTIONS.get(name) ?? [];
    if (!call || args.length < fewest) throw new UnknownOutput();
    return (memory) => call(args, memory);
  }
}

function printing(verb: string, expressions: readonly Expression[]): Statement {
  return (memory) => {
    const values = (expressions.length > 0 ? expressions : [WHOLE_LINE]).map((each) => String(each(memory)));
    memory.print(
      verb === 'print'
        ? `${values.join(String(memory.get('OFS')))}${memory.get('ORS')}`
        : formatted(values[0], values.slice(1)),
    );
    return undefined;
  };
}
