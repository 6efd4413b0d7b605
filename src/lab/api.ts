import type { PlainReply } from '../redis/protocol/plain.ts';
import type { Action } from './scenario/action-schema.ts';
import type { Scenario } from './scenario/schema.ts';
import type { LogLine } from './transcript.ts';

export interface NodeInfo {
  name: string;
  host: string;
  ip: string;
  port: number;
  up: boolean;
}

/** A running lab. Calls take effect in the order they are made; times are virtual milliseconds. */
export interface Lab {
  /** Rejects, and changes nothing, when the action is invalid. */
  do(action: Action): Promise<void>;
  advance(ms: number): Promise<void>;
  /** Runs the lab until the reply is in, on a connection that is kept per node. */
  command(node: string, args: readonly (string | number)[]): Promise<PlainReply>;
  now(): Promise<number>;
  nodes(): Promise<NodeInfo[]>;
  logs(): Promise<LogLine[]>;
  /** A fingerprint of everything that has happened. */
  digest(): Promise<string>;
  /** A scenario that replays this run, with every action so far as a step. */
  recording(): Promise<Scenario>;
}
