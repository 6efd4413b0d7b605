const NAME_BY_LETTER: Record<string, string> = { a: 'allexport', e: 'errexit', u: 'nounset' };

/**
 * Reads the options with which the words begin, as `set` and `sh` do. It gives those that are on afterwards, each by
 * its long name if it has one, and the words that follow them.
 */
export function readOptions(
  words: readonly string[],
  before: ReadonlySet<string> = new Set(),
): { options: ReadonlySet<string>; operands: string[] } {
  const [options, operands] = [new Set(before), [...words]];
  while (/^([-+]|--)[a-z]/i.test(operands[0] ?? '')) {
    const word = operands.shift() as string;
    for (const letter of word.startsWith('--') ? [] : word.slice(1)) {
      const name = letter === 'o' ? (operands.shift() ?? '') : (NAME_BY_LETTER[letter] ?? letter);
      if (word.startsWith('-')) options.add(name);
      else options.delete(name);
    }
  }
  return { options, operands: operands.slice(Number(/^--?$/.test(operands[0] ?? ''))) };
}
