import type { ArithmeticExpression } from 'unbash';
import { textOf } from './expansion.ts';
import type { Shell } from './shell.ts';

const OPERATORS: Record<string, (a: number, b: number) => number | boolean> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => Math.trunc(a / b),
  '%': (a, b) => a % b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '&&': (a, b) => a !== 0 && b !== 0,
  '||': (a, b) => a !== 0 || b !== 0,
};

export function calculate(operator: string, a: number, b: number): number {
  const isDefined = Object.hasOwn(OPERATORS, operator) && Number.isFinite(a + b);
  return isDefined ? Number(OPERATORS[operator](a, b)) : NaN;
}

export function numberText(value: number, shell: Shell): string {
  return Number.isFinite(value) ? String(value) : shell.system.unknownOutput();
}

/** NaN when it cannot be known. */
export function evaluate(expression: ArithmeticExpression | undefined, shell: Shell): number {
  const store = (target: ArithmeticExpression, value: number): number => {
    if (target.type === 'ArithmeticWord') shell.set(target.value, numberText(value, shell));
    return value;
  };
  switch (expression?.type) {
    case 'ArithmeticWord': {
      const name = /^\$?([a-z_]\w*)$|^\$(\d|#)$/i.exec(expression.value)?.slice(1).join('');
      return Number(name ? (shell.get(name) ?? 0) : textOf(expression, shell));
    }
    case 'ArithmeticGroup':
      return evaluate(expression.expression, shell);
    case 'ArithmeticUnary': {
      const { operator, operand, prefix } = expression;
      const value = evaluate(operand, shell);
      if (operator.length === 1) return calculate(operator === '!' ? '==' : operator, 0, value);
      const stepped = store(operand, calculate(operator[0], value, 1));
      return prefix ? stepped : value;
    }
    case 'ArithmeticBinary': {
      const { operator, left } = expression;
      const [a, b] = [evaluate(left, shell), evaluate(expression.right, shell)];
      if (operator === '=') return store(left, b);
      return /^[-+*/%]=$/.test(operator)
        ? store(left, calculate(operator[0], a, b))
        : calculate(operator, a, b);
    }
    default:
      return NaN;
  }
}
