import { figureNamed, type Subject } from './figures.ts';
import type { Run } from '../run.ts';
import type { Bounds } from '../scenario/condition-schema.ts';
import { ClientMember } from '../world/client-member.ts';
import type { Member } from '../world/member.ts';
import { RedisNode } from '../world/redis-node.ts';
import { isAboutState } from './state-watch.ts';
import type { Leaf } from './windows.ts';

type Role = 'server' | 'sentinel' | 'client' | 'database';

const NODES: Role[] = ['server', 'sentinel'];

const ROLES_WITH: Partial<Record<Subject, Role[]>> = {
  client: ['client'],
  server: ['server'],
  process: [...NODES, 'client', 'database'],
};

/**
 * Tells when a condition asks about something that the run does not have, such as the errors of a server.
 * Such a count would read 0 and pass. It is found when the condition is judged, so that the file still opens.
 */
export class Sense {
  /** Also of members that have been removed. */
  private readonly roles = new Map<string, Set<Role>>();

  constructor(private readonly run: Run) {
    const { world } = run;
    for (const member of world.members) this.note(member);
    run.acted.on((step) => {
      if (!('run' in step)) for (const member of world.members) this.note(member);
    });
  }

  /** In words that follow "but found that". */
  flawIn(leaf: Leaf): string | undefined {
    const { atLeast = -Infinity, atMost = Infinity } = leaf as Bounds;
    if (atLeast > atMost) return 'no amount is within those bounds';
    if ('figure' in leaf) return this.flawInFigure(leaf.figure, leaf.of);
    if ('error' in leaf)
      return leaf.of === undefined
        ? this.lackOfClients()
        : this.misfit(leaf.of, [...NODES, 'client'], 'only nodes send errors, and only clients get them');
    if ('master' in leaf)
      return [leaf.master]
        .flat()
        .flatMap((name) => this.misfit(name, ['server'], 'only a server can be a master') ?? [])[0];
    if ('log' in leaf) return emptinessOf(leaf.log) ?? this.misfit(leaf.node, NODES, 'only nodes have a log');
    if ('noLog' in leaf)
      return emptinessOf(leaf.noLog) ?? this.misfit(leaf.node, NODES, 'only nodes have a log');
    if ('reply' in leaf)
      return emptinessOf(leaf.contains ?? []) ?? this.misfit(leaf.node, NODES, 'only nodes take commands');
    if (isAboutState(leaf))
      return 'info' in leaf
        ? this.misfit(leaf.node, NODES, 'only nodes have INFO')
        : this.misfit(leaf.node, ['server'], 'only a server has keys and a redis.conf');
    if ('printed' in leaf) return emptinessOf(leaf.printed);
    if (!('check' in leaf && leaf.check.endsWith('PerEpoch'))) return undefined;
    const { mode } = this.run.scenario.topology;
    const addsSentinel = this.run
      .recording()
      .steps?.some((step) => 'add' in step && step.role === 'sentinel');
    return mode !== 'sentinel' && mode !== 'cluster' && !addsSentinel
      ? 'this topology holds no elections'
      : undefined;
  }

  private flawInFigure(figure: string, of: string | undefined): string | undefined {
    const { about } = figureNamed(figure);
    const { app, locks } = this.run.world;
    if (about === 'app' && !app) return 'the scenario has no app';
    if (about === 'locks' && !locks) return 'the scenario has no locks';
    if (about === 'client' && of === undefined) return this.lackOfClients();
    const roles = about && ROLES_WITH[about];
    return roles && this.misfit(of, roles, `${figure} is a figure of a ${about}`);
  }

  private lackOfClients(): string | undefined {
    const hasClient = [...this.roles.values()].some((roles) => roles.has('client'));
    return hasClient ? undefined : 'the run has no client that makes requests, such as a load';
  }

  private misfit(name: string | undefined, fitting: readonly Role[], rule: string): string | undefined {
    if (name === undefined) return undefined;
    const roles = [...(this.roles.get(name) ?? [])];
    if (roles.some((role) => fitting.includes(role))) return undefined;
    return `${name} ${roles.length > 0 ? `is a ${roles[0]}` : 'is not a node or a client'}, and ${rule}`;
  }

  private note(member: Member): void {
    const roles = this.roles.get(member.name) ?? new Set();
    this.roles.set(member.name, roles.add(roleOf(member)));
  }
}

function roleOf(member: Member): Role {
  if (member instanceof RedisNode) return member.isSentinel ? 'sentinel' : 'server';
  return member instanceof ClientMember && member.kind === 'database' ? 'database' : 'client';
}

function emptinessOf(texts: string | string[]): string | undefined {
  return [texts].flat().includes('') ? 'it looks for an empty text, which every text contains' : undefined;
}
