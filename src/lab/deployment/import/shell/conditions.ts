import type { TestExpression } from 'unbash';
import { isKnown, withBlanks } from '../variables.ts';
import { calculate } from './arithmetic.ts';
import { patternOf, textOf } from './expansion.ts';
import { globOf, regexOf } from './patterns.ts';
import { negated, type Status, statusOf } from './program.ts';
import type { Shell } from './shell.ts';

const COMPARISONS: Record<string, string> = {
  '-eq': '==',
  '-ne': '!=',
  '-lt': '<',
  '-le': '<=',
  '-gt': '>',
  '-ge': '>=',
};
const BINARY = /^(==?|!=|-(eq|ne|lt|le|gt|ge))$/;
const SYNTAX_ERROR = 2;

/** The arguments of `test` or `[`. */
export function test(words: readonly string[], shell: Shell): Status {
  if (words.length === 3 && BINARY.test(words[1])) return binary(words[0], words[1], words[2], shell);
  for (const joiner of ['-o', '-a']) {
    const at = words.indexOf(joiner, 1);
    if (at > 0)
      return joined(
        joiner === '-a',
        [words.slice(0, at), words.slice(at + 1)].map((side) => test(side, shell)),
      );
  }
  if (words.length < 2) return unary('-n', words[0] ?? '', shell);
  if (words[0] === '!') return negated(test(words.slice(1), shell));
  if (words.length === 2 && words[0].startsWith('-')) return unary(words[0], words[1], shell);
  return words.length === 2 && isKnown(...words) ? SYNTAX_ERROR : undefined;
}

/** What stands between `[[` and `]]`. */
export function testExpression(expression: TestExpression, shell: Shell): Status {
  switch (expression.type) {
    case 'TestUnary':
      return unary(expression.operator, textOf(expression.operand, shell), shell);
    case 'TestLogical':
      return joined(
        expression.operator === '&&',
        expression.operands.map((each) => testExpression(each, shell)),
      );
    case 'TestNot':
      return expression.negations.reduce(negated, testExpression(expression.operand, shell));
    case 'TestGroup':
      return testExpression(expression.expression, shell);
    case 'TestBinary': {
      const { operator, right } = expression;
      const left = textOf(expression.left, shell);
      if (operator.startsWith('-')) return binary(left, operator, textOf(right, shell), shell);
      if (!isKnown(left) || !operator.includes('=')) return undefined;
      if (operator !== '=~')
        return statusOf(globOf(patternOf(right, shell)).test(left) !== (operator === '!='));
      const match = regexOf(patternOf(right, shell), true).exec(left);
      shell.set('BASH_REMATCH', ...(match ?? []).map((group) => group ?? ''));
      return statusOf(match !== null);
    }
  }
}

function joined(needsAll: boolean, statuses: readonly Status[]): Status {
  if (statuses.some((status) => status !== undefined && (status === 0) !== needsAll))
    return statusOf(!needsAll);
  return statuses.includes(undefined) ? undefined : statusOf(needsAll);
}

function unary(operator: string, operand: string, shell: Shell): Status {
  const isEmpty = withBlanks(operand) === '' && (isKnown(operand) || undefined);
  if (operator === '-z') return statusOf(isEmpty);
  if (operator === '-n') return negated(statusOf(isEmpty));
  const [{ files }, path] = [shell.system, shell.pathOf(operand)];
  const kind = operand === '' ? 'absent' : isKnown(path) ? files.kindOf(path) : undefined;
  if (kind === undefined || !/^-[dersfw]$/.test(operator)) return undefined;
  if (operator === '-d' || operator === '-f')
    return statusOf(kind === (operator === '-d' ? 'folder' : 'file'));
  if (operator === '-s' && kind === 'file')
    return statusOf(shell.read(path)?.some(({ text }) => text !== ''));
  return statusOf(kind !== 'absent' && (operator !== '-w' || files.canWrite(path, shell.user)));
}

function binary(left: string, operator: string, right: string, shell: Shell): Status {
  if (!isKnown(left, right)) return undefined;
  if (operator === '==' && shell.dialect === 'dash') return SYNTAX_ERROR;
  if (!operator.startsWith('-')) return statusOf((left === right) !== (operator === '!='));
  if (![left, right].every((side) => /^\s*-?\d+\s*$/.test(side))) return SYNTAX_ERROR;
  const result = calculate(COMPARISONS[operator], Number(left), Number(right));
  return Number.isNaN(result) ? undefined : statusOf(result === 1);
}
