/** One argument of a command, in the terms of COMMAND DOCS. */
export interface Argument {
  readonly name: string;
  readonly type: 'string' | 'key' | 'pure-token' | 'oneof' | 'block';
  /** The keyword that comes before it. */
  readonly token?: string;
  readonly flags: readonly ('optional' | 'multiple' | 'multiple_token')[];
  readonly children?: readonly Argument[];
}

const REPEAT = '...';

/** Reads a syntax line such as `key [NX | XX] field value [field value ...]`. */
export function parseSyntax(syntax: string): Argument[] {
  const words = syntax.match(/[[\]<>|]|[^\s[\]<>|]+/g) ?? [];
  const alternatives = readAlternatives(words);
  return alternatives.length === 1 ? alternatives[0] : [groupOf(alternatives)];
}

/** Takes words up to and including the bracket that closes the current group. */
function readAlternatives(words: string[]): Argument[][] {
  const alternatives: Argument[][] = [[]];
  for (let word = words.shift(); word !== undefined && word !== ']' && word !== '>'; word = words.shift()) {
    const sequence = alternatives[alternatives.length - 1];
    if (word === '|') alternatives.push([]);
    else if (word === '<') append(sequence, groupOf(readAlternatives(words)));
    else if (word === '[') appendOptional(sequence, readAlternatives(words));
    else append(sequence, plain(word));
  }
  return alternatives;
}

function plain(word: string): Argument {
  if (word !== REPEAT && word === word.toUpperCase()) {
    return { name: word.toLowerCase(), type: 'pure-token', token: word, flags: [] };
  }
  return { name: word, type: /^(\w*key\d?|source|destination)$/.test(word) ? 'key' : 'string', flags: [] };
}

/** A keyword belongs to the value that follows it. */
function append(sequence: Argument[], next: Argument): void {
  const last = sequence.at(-1);
  const isValue = next.token === undefined && next.name !== REPEAT;
  if (isValue && last?.type === 'pure-token' && last.flags.length === 0) {
    sequence.splice(-1, 1, { ...next, token: last.token });
  } else {
    sequence.push(next);
  }
}

/** `a b [a b ...]` is one block that repeats. */
function appendOptional(sequence: Argument[], alternatives: Argument[][]): void {
  const final = alternatives[alternatives.length - 1];
  if (final.at(-1)?.name !== REPEAT) return void sequence.push(flagged(groupOf(alternatives), 'optional'));
  final.pop();
  const unit = alternatives.length > 1 ? [groupOf(alternatives)] : final;
  const before = sequence.slice(-unit.length);
  const isEcho = unit.length > 0 && unit.every(({ name }, index) => name === before[index]?.name);
  if (isEcho) sequence.length -= unit.length;
  const repeated = flagged(groupOf([isEcho ? before : unit]), 'multiple');
  const withToken = repeated.token && unit[0].token ? flagged(repeated, 'multiple_token') : repeated;
  sequence.push(isEcho ? withToken : flagged(withToken, 'optional'));
}

function groupOf(alternatives: Argument[][]): Argument {
  const children = alternatives.length > 1 ? alternatives.map((each) => groupOf([each])) : alternatives[0];
  if (children.length === 1) return children[0];
  const name = children.map((child) => child.name).join('-');
  if (alternatives.length > 1) return { name, type: 'oneof', flags: [], children };
  const [first, ...rest] = children;
  // A leading keyword introduces the whole block.
  if (!first?.token || first.type === 'pure-token' || first.flags.length > 0)
    return { name, type: 'block', flags: [], children };
  return {
    name,
    type: 'block',
    token: first.token,
    flags: [],
    children: [{ ...first, token: undefined }, ...rest],
  };
}

function flagged(argument: Argument, flag: Argument['flags'][number]): Argument {
  return { ...argument, flags: [...new Set([...argument.flags, flag])] };
}
