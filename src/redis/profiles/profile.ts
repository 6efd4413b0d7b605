import type { EngineName } from '../../shared/engines.ts';
import { CommandTable } from '../commands/table.ts';
import { type DirectivesByName, DirectiveTable } from '../config/table.ts';
import type { Wording } from '../events/wording.ts';
import type { Feature } from '../server/feature.ts';
import { ValueTypeTable } from '../value-types/table.ts';
import { amendedGroupsOf } from './amendments.ts';
import type { Rules } from './rules.ts';

export interface ProfileSpec {
  readonly name: EngineName;
  readonly version: string;
  /** The RDB format that it writes, which is also the newest that it reads. */
  readonly rdbVersion: number;
  /** They bring the commands and value types. They are installed, and so hear the hooks, in this order. */
  readonly features: readonly Feature[];
  readonly directives: DirectivesByName;
  readonly retiredDirectives: readonly string[];
  readonly wording: Wording;
  readonly rules: Rules;
}

/** How a profile differs from the one that it extends. */
export interface Differences {
  readonly name?: EngineName;
  readonly version: string;
  readonly rdbVersion?: number;
  /** These come after the others. A value type replaces an earlier one of its name. */
  readonly features?: readonly Feature[];
  /** New directives, and those with another default or other values. */
  readonly directives?: DirectivesByName;
  /** Those that CONFIG no longer knows, and that a file may still hold. */
  readonly retiredDirectives?: readonly string[];
  readonly wording?: Partial<Wording>;
  readonly rules?: Partial<Rules>;
}

/**
 * One version of the server, as a value. All servers of that version share it and none can change it,
 * so servers of several versions can run side by side.
 */
export class Profile {
  readonly name: EngineName;
  readonly version: string;
  readonly rdbVersion: number;
  readonly features: readonly Feature[];
  readonly commands: CommandTable;
  readonly sentinelCommands: CommandTable;
  readonly valueTypes: ValueTypeTable;
  readonly directives: DirectiveTable;
  readonly wording: Wording;
  readonly rules: Rules;

  constructor(private readonly spec: ProfileSpec) {
    const groups = amendedGroupsOf(spec.features);
    this.name = spec.name;
    this.version = spec.version;
    this.rdbVersion = spec.rdbVersion;
    this.features = Object.freeze([...spec.features]);
    this.commands = CommandTable.of(groups, false);
    this.sentinelCommands = CommandTable.of(groups, true);
    this.valueTypes = new ValueTypeTable(spec.features.flatMap((feature) => feature.valueTypes ?? []));
    this.directives = new DirectiveTable(spec.directives, spec.retiredDirectives);
    this.wording = Object.freeze({ ...spec.wording });
    this.rules = Object.freeze({ ...spec.rules });
    Object.freeze(this);
  }

  extend(differences: Differences): Profile {
    const { spec } = this;
    return new Profile({
      ...spec,
      ...differences,
      features: [...spec.features, ...(differences.features ?? [])],
      directives: { ...spec.directives, ...differences.directives },
      retiredDirectives: [...spec.retiredDirectives, ...(differences.retiredDirectives ?? [])],
      wording: { ...spec.wording, ...differences.wording },
      rules: { ...spec.rules, ...differences.rules },
    });
  }
}
