import type { MemberState } from '../../lab/history/member-state.ts';
import type { Action, Step } from '../../lab/scenario/action-schema.ts';
import type { Mode, Topology } from '../../lab/scenario/schema.ts';
import { CONSOLE_CLIENT } from '../../shared/console.ts';
import type { IconName } from '../common/icon.tsx';
import type { RefusalText } from './refusal-text.ts';
import type { ActionText } from './text.ts';

/** The lab at the playhead, as far as the buttons need it. */
export interface Situation {
  target: MemberState;
  members: readonly MemberState[];
  mode: Mode;
  topology: Topology;
  /** Of the topology. Outside a cluster, clients spread their keys over that many. */
  shardCount: number;
  hasCuts: boolean;
  /** Those that have been applied. */
  steps: readonly Step[];
}

export type FieldName = keyof ActionText['fields'];

export interface Field {
  name: FieldName;
  /** A boolean makes it a checkbox. */
  initial: string | boolean;
  placeholder?: string;
  /** These make it a list to choose from. Each is labelled as a field of that name would be. */
  choices?: readonly FieldName[];
  isOptional?: boolean;
}

/** What was typed, trimmed. A blank field and an unticked box are left out. */
export type Answers = Partial<Record<FieldName, string>>;

/** Why something was not done. */
export interface Refusal {
  message: string;
  /** The field that is at fault, if one is. */
  field?: FieldName;
  /** What Redis or redis-cli printed. */
  quote?: string;
}

/** One thing that a person can do now: a label, and the steps that it stands for. */
export interface Offer {
  label: Exclude<keyof ActionText, 'fields'>;
  icon?: IconName;
  shortcut?: string;
  /** Asked for first, if any. */
  fields?: Field[];
  /** The node that is sent a single command. It should answer at once, so its silence is reported. */
  asks?: string;
  /** Why it cannot be done, where that is clear before anything is sent. */
  refuse?(answers: Answers, text: RefusalText): Refusal | undefined;
  actions(answers: Answers): Action[];
}

export function offerOf(label: Offer['label'], action: Action, extras?: Partial<Offer>): Offer {
  return { label, actions: () => [action], ...extras };
}

/** The rightful master of a server's shard. Of several, which only a promotion by hand makes, the nearest. */
export function masterOf(server: MemberState, members: readonly MemberState[]): MemberState | undefined {
  const masters = members.filter(
    ({ role, shard, isDeposed }) => role === 'master' && shard === server.shard && !isDeposed,
  );
  return (
    masters.find(({ name }) => name === server.name || name === server.follows) ??
    masters.find(({ status }) => status === 'up') ??
    masters[0]
  );
}

/** A run of redis-cli that prints in the console. */
export function cli(line: string): Action {
  return { cli: line, client: CONSOLE_CLIENT };
}

/**
 * One command on a connection of its own, which a transaction or subscription in the console cannot
 * affect. With `-e`, an error reply makes redis-cli fail.
 */
export function command(node: string, line: string): Action {
  return cli(`-e -h ${node} ${line}`);
}

/** The options with which redis-cli gets past the servers' password, each followed by a space. */
export function loginOf({ config }: Topology): string {
  const password = config?.requirepass;
  return password ? `-a ${JSON.stringify(String(password))} --no-auth-warning ` : '';
}
