import { UnknownOutput } from './program.ts';
import { withEscapes } from './text.ts';

/** Fills in a format as printf does, and uses up the values that it takes. */
export function formatted(format: string, values: string[]): string {
  return format.replace(/%(-?)(\d{0,3})(.?)/g, (_, left: string, width: string, code: string) => {
    if (code === '%') return '%';
    if (!/^[sdb]$/.test(code)) throw new UnknownOutput();
    const value = values.shift() ?? '';
    const text = code === 'b' ? withEscapes(value) : value;
    return left
      ? text.padEnd(Number(width))
      : text.padStart(Number(width), width.startsWith('0') ? '0' : ' ');
  });
}
