import { type Document, isCollection, isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import { LIMITS } from '../limits.ts';
import { InputError, type Path, type Problem } from './problems.ts';

const LOOKALIKES: [RegExp, string][] = [
  [/[\u2010-\u2015\u2212]/, 'a typographic dash; type a plain - instead'],
  [/[\u2018\u2019\u201c\u201d]/, 'a typographic quote; type a plain " or \' instead'],
  [/[\uff0c\uff1a]/, 'a full-width comma or colon; type a plain , or : and a space instead'],
];

/** Reads YAML or JSON, hands it to `check`, and gives any problem its line. */
export function checkText<T>(text: string, check: (value: unknown) => T): T {
  if (text.length > LIMITS.scenarioCharacters) {
    const most = LIMITS.scenarioCharacters.toLocaleString('en');
    throw new InputError([{ path: [], message: `the text is longer than ${most} characters` }]);
  }
  const source = text
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/^[ \t\u00a0]+/gm, (indent) => indent.replaceAll('\t', '  ').replaceAll('\u00a0', ' '));
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, prettyErrors: false, merge: true });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  try {
    const [error] = document.errors;
    if (error)
      throw new InputError([
        { path: [], line: lineAt(error.pos[0]), message: `not valid YAML: ${error.message}` },
      ]);
    return check(toValue(document));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const located = error.problems.map((problem) => ({
      line: lineAt(offsetOf(document, problem.path)),
      ...problem,
    }));
    const cause = likelyCause(source.split('\n'), located);
    throw new InputError(cause ? [cause] : located);
  }
}

function toValue(document: Document): unknown {
  try {
    return document.toJS();
  } catch (error) {
    throw new InputError([{ path: [], message: `not valid YAML: ${(error as Error).message}` }]);
  }
}

/** Where the field stands or, when it is missing, the nearest thing round it. */
function offsetOf(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const key of path) {
    const pair = isMap(node)
      ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
      : undefined;
    node = isCollection(node) ? (pair?.value ?? node.get(key, true)) : undefined;
    const marker = pair?.key ?? node;
    if (isNode(marker)) offset = marker.range?.[0] ?? offset;
  }
  return offset;
}

/** Text pasted from a web page fails in many places for one reason. */
function likelyCause(lines: readonly string[], problems: readonly Problem[]): Problem | undefined {
  const opener = lines.findIndex((line) => /^topology:\s*(#.*)?$/.test(line));
  if (opener >= 0 && lines.some((line) => line.startsWith('mode:'))) {
    const message =
      'the indentation has been lost: the lines that belong to topology must be indented under it';
    return { path: [], line: opener + 2, message };
  }
  for (const { line = 1 } of problems) {
    for (const near of [line, line + 1]) {
      const code = lines[near - 1]?.replace(/(^|\s)#.*|^title:.*/, '') ?? '';
      const found = LOOKALIKES.find(([pattern]) => pattern.test(code));
      if (found) return { path: [], line: near, message: `this line has ${found[1]}` };
    }
  }
  return undefined;
}
