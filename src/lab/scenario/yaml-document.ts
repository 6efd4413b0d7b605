// The parser's usual entry reads on after an error, and builds an Error for each of what may be a million.
// Here reading stops at the first. A long text, which takes the parser seconds, is skimmed for errors first.
import {
  Composer,
  CST,
  type Document,
  type ErrorCode,
  isScalar,
  Lexer,
  type ParseOptions,
  Parser,
} from 'yaml';

const LONG_CHARACTERS = 200_000;
/** How many scalars and punctuation marks at the start of a long text are parsed on trial. */
const HEAD_TOKENS = 10_000;
const CLOSERS = new Map([
  ['[', ']'],
  ['{', '}'],
]);

interface Token {
  /** Empty for a scalar, whose text could look like punctuation. */
  mark: string;
  offset: number;
}

export class YamlError extends Error {
  constructor(
    message: string,
    readonly offset: number,
    readonly code?: ErrorCode,
  ) {
    super(message);
  }
}

/** Throws a YamlError. Finding a key that is given twice is left to the caller: the parser's way is quadratic. */
export function parseYaml(source: string): Document {
  if (source.length > LONG_CHARACTERS) skim(source);
  return parseToFirstError(source, false);
}

function parseToFirstError(source: string, uniqueKeys: ParseOptions['uniqueKeys']): Document {
  let first: YamlError | undefined;
  const onError = (
    at: number | number[] | { offset: number },
    code: ErrorCode,
    message: string,
    isWarning = false,
  ): void => {
    const offset = typeof at === 'number' ? at : Array.isArray(at) ? at[0] : at.offset;
    // The composer catches what is thrown inside a collection, and reports it as another error.
    if (!isWarning) throw (first ??= new YamlError(message, offset, code));
  };
  const composer = new Composer({ merge: true, uniqueKeys });
  Object.assign(composer, { onError });
  const [document] = composer.compose(oneDocumentOf(source), true, source.length);
  const [error] = document.errors;
  if (error) throw new YamlError(error.message, error.pos[0], error.code);
  return document;
}

function* oneDocumentOf(source: string): Generator<CST.Token> {
  let documentCount = 0;
  for (const token of new Parser().parse(source)) {
    if (token.type === 'error') throw new YamlError(token.message, token.offset);
    if (token.type === 'doc-end' && documentCount === 0)
      throw new YamlError('no document comes before this end marker', token.offset);
    if (token.type === 'document' && ++documentCount > 1)
      throw new YamlError('a second document starts here', token.offset);
    yield token;
  }
}

/** Finds the errors of a text that is not YAML at all, and the open bracket of one that was cut short. */
function skim(source: string): void {
  const headOffsets: number[] = [];
  const open: Token[] = [];
  for (const token of tokensOf(source)) {
    const { mark, offset } = token;
    if (headOffsets.length < HEAD_TOKENS && headOffsets.push(offset) === HEAD_TOKENS)
      checkHead(source.slice(0, offset), headOffsets[HEAD_TOKENS / 2]);
    if (mark === CST.FLOW_END) break;
    if (CLOSERS.has(mark)) open.push(token);
    else if ((mark === ']' || mark === '}') && CLOSERS.get(open.pop()?.mark ?? '') !== mark)
      throw new YamlError(`this ${mark} has no opening bracket to match`, offset);
  }
  const unclosed = open.at(-1);
  if (unclosed) throw new YamlError(`this ${unclosed.mark} is never closed`, unclosed.offset);
}

/** Cutting a text short causes errors of its own at the last few tokens, so only early ones count. */
function checkHead(head: string, trustedUntil: number): void {
  try {
    parseToFirstError(
      head,
      (a, b) => isScalar(a) && isScalar(b) && a.source === b.source && a.source !== '<<',
    );
  } catch (error) {
    if (!(error instanceof YamlError) || error.offset < trustedUntil) throw error;
  }
}

/** Without white space and comments. */
function* tokensOf(source: string): Generator<Token> {
  let offset = 0;
  let isText = false;
  for (const lexeme of new Lexer().lex(source)) {
    // The lexer adds these marks, so they take up no room in the source.
    if (!isText && (lexeme === CST.SCALAR || lexeme === CST.DOCUMENT || lexeme === CST.FLOW_END)) {
      isText = lexeme === CST.SCALAR;
      if (lexeme === CST.FLOW_END) yield { mark: lexeme, offset };
      continue;
    }
    if (isText || !' \t\n#'.includes(lexeme[0])) yield { mark: isText ? '' : lexeme, offset };
    isText = false;
    offset += lexeme.length;
  }
}
