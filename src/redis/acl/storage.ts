import type { Bytes } from '../../sim/bytes.ts';
import type { ConfigSection } from '../config/config.ts';
import { BAD_DIRECTIVE, splitLines } from '../config/file.ts';
import { ConfigError, refusalOf } from '../config/kinds.ts';
import { replaceFile } from '../persistence/files.ts';
import { joinWords } from '../protocol/quoting.ts';
import type { Server } from '../server/server.ts';
import { UNKNOWN_NAME } from './command-rules.ts';
import { hasSpaces } from './selector.ts';
import { describeUser, joinSelectors, newUser, OPEN_USER, type User, withRule } from './user.ts';
import { DEFAULT, Users } from './users.ts';

/** Applies every rule that it can, and reports the others. */
export function withRules(
  start: User,
  words: readonly Bytes[],
  server: Server,
  onProblem: (problem: string, rule: Bytes) => void,
): User {
  let user = start;
  for (const rule of joinSelectors(words)) {
    const problem = refusalOf(() => (user = withRule(user, rule, server)));
    if (problem) onProblem(problem, rule);
  }
  return user;
}

/** As ACL LIST and the ACL file have them. */
export function userLines(server: Server): Bytes[] {
  return server.part(Users).sorted.map(([name, user]) => ['user', name, ...describeUser(user)].join(' '));
}

/** The `user` lines of redis.conf. */
export class UserSection implements ConfigSection {
  private readonly declared = new Map<Bytes, readonly Bytes[]>();

  constructor(private readonly server: Server) {}

  read([name, ...words]: readonly Bytes[]): void {
    if (name === undefined) throw new ConfigError(BAD_DIRECTIVE);
    if (hasSpaces(name)) throw new ConfigError('Spaces not allowed in ACL usernames');
    if (this.declared.has(name)) {
      throw badDeclaration('Duplicate user found. A user can only be defined once in config files', name);
    }
    this.build(words);
    this.declared.set(name, words);
  }

  /** Only now is it certain which directives stand, `acl-pubsub-default` among them. */
  finish(): void {
    const { server } = this;
    const { requirepass, aclfile } = server.config.values;
    const users = server.part(Users);
    if (aclfile && this.declared.size > 0) {
      throw new ConfigError(
        'Configuring Redis with users defined in redis.conf and at the same setting an ACL file path is ' +
          'invalid. This setup is very likely to lead to configuration errors and security holes, please ' +
          'define either an ACL file or declare users directly in your redis.conf, but not both.',
      );
    }
    if (requirepass) users.setDefaultPassword(requirepass);
    for (const [name, words] of this.declared) users.set(name, this.build(words));
    const problems = aclfile && loadAclFile(server);
    if (problems) throw new ConfigError(`Aborting Redis startup because of ACL errors: ${problems}`);
  }

  write(): Bytes[] {
    if (this.server.config.values.aclfile) return [];
    return this.server.part(Users).sorted.map(([name, user]) => {
      // Only quotes need quoting: no word but a selector has a space, and those are joined again.
      const words = [name, ...describeUser(user)].map((word) =>
        /["']|^$/.test(word) ? joinWords([word]) : word,
      );
      return `user ${words.join(' ')}`;
    });
  }

  private build(words: readonly Bytes[]): User {
    return withRules(newUser(this.server), words, this.server, (problem, rule) => {
      throw badDeclaration(problem, rule);
    });
  }
}

function badDeclaration(problem: string, word: Bytes): ConfigError {
  return new ConfigError(`Error in user declaration '${word}': ${problem}`);
}

/** Returns the problem, if there is one. The old file then stays as it was. */
export function saveAclFile(server: Server): string | undefined {
  const { config, host } = server;
  const content = `${userLines(server).join('\n')}\n`;
  const failure = replaceFile(host.files, config.fileAt(config.values.aclfile), content);
  if (!failure) return undefined;
  const step = failure.step === 'write' ? 'Writing' : 'Opening temp';
  server.warn(`${step} ACL file for ACL SAVE: ${failure.error.message}`);
  return 'There was an error trying to save the ACLs. Please check the server logs for more information';
}

/** Replaces all users with the file's, or changes nothing and says why. */
export function loadAclFile(server: Server): string | undefined {
  const path = server.config.values.aclfile;
  const content = server.host.files.read(server.config.fileAt(path));
  if (content === undefined) return `Error loading ACLs, opening file '${path}': No such file or directory`;
  const loaded = new Map<Bytes, User>();
  const problems = splitLines(content).flatMap((line, index) =>
    readAclLine(server, line.trim(), index + 1, loaded),
  );
  if (problems.length > 0) {
    const warning =
      'WARNING: ACL errors detected, no change to the previously active ACL rules was performed';
    return [...problems, warning].join('. ');
  }
  const users = server.part(Users);
  for (const [name] of users.sorted) if (name !== DEFAULT) users.remove(name);
  for (const [name, user] of new Map([[DEFAULT, OPEN_USER], ...loaded])) users.set(name, user);
  return undefined;
}

/** Returns the line's problems. */
function readAclLine(server: Server, line: Bytes, lineNumber: number, loaded: Map<Bytes, User>): string[] {
  const place = `${server.config.values.aclfile}:${lineNumber}`;
  const [keyword, name, ...words] = line.split(' ');
  if (line === '') return [];
  if (keyword !== 'user' || name === undefined) {
    return [`${place} should start with user keyword followed by the username`];
  }
  if (hasSpaces(name)) return [`'${place}: username '${name}' contains invalid characters`];
  if (loaded.has(name)) return [`WARNING: Duplicate user '${name}' found on line ${lineNumber}`];
  if (refusalOf(() => joinSelectors(words)))
    return [`${place}: Unmatched parenthesis in selector definition`];
  const problems: string[] = [];
  let hasBadSyntax = false;
  const user = withRules(newUser(server), words, server, (problem, rule) => {
    // Only a name is ever quoted: any other rule might be a password.
    if (problem === UNKNOWN_NAME)
      problems.push(`${place}: Error in applying operation '${rule}': ${problem}`);
    else if (!hasBadSyntax) problems.push(`${place}: ${problem}`);
    hasBadSyntax ||= problem !== UNKNOWN_NAME;
  });
  loaded.set(name, user);
  return problems;
}
