import type { Kept } from '../../worker/frame.ts';
import { randomId } from '../../worker/random-id.ts';
import { fingerprint } from './fingerprint.ts';
import type { Values } from './kept-values.ts';
import type { Entry, Records } from './records.ts';
import { type Change, runAt, type RunHead } from './run-log.ts';

/** A version that is not the latest of its lab is deleted when nobody has opened it for this long. */
export const KEPT_DAYS = 30;
const DAY_MS = 86_400_000;
/** Beside the views' values, a version has these two records. */
const STAMP = '@stamp';
const RUN = '@run';

interface Stamp {
  /** When the user last changed it, or 0 if they never have. */
  changedAt: number;
  openedAt: number;
  /** It was replaced, and no tab is working on it. */
  isSetAside?: boolean;
}

/** The whole state of one lab: its run and its views' values. */
export interface Version {
  /** The id of the tab that writes it. */
  owner: string;
  stamp: Stamp;
  run?: RunHead;
  values: Values;
}

export function runHasWork(run: RunHead | undefined): boolean {
  return run !== undefined && (run.isOwnScenario || run.actionCount > 0);
}

export function hasWork({ run, values }: Version): boolean {
  return (
    runHasWork(run) ||
    (run?.pendingEdits.length ?? 0) > 0 ||
    Object.values(values).some((value) => value !== '')
  );
}

/**
 * What is kept for one address. Each tab writes only its own version, so tabs cannot erase each
 * other's work, and a version that is replaced is set aside and not deleted.
 *
 *     lab/ADDRESS/OWNER/NAME     a version's stamp, the head of its run, or a view's value
 *     run/ADDRESS/RUN/CHANGE     a change to a run, which versions share
 */
export class SavedLab {
  version: Version;
  /** The version was copied from another tab's, open or closed. */
  isInherited = false;
  private readonly versionsPrefix: string;
  private readonly runsPrefix: string;

  private constructor(
    private readonly records: Records,
    address: string,
    owner: string,
  ) {
    this.versionsPrefix = `lab/${fingerprint(address)}/`;
    this.runsPrefix = `run/${fingerprint(address)}/`;
    this.version = { owner, stamp: { changedAt: 0, openedAt: Date.now() }, values: {} };
  }

  /** A tab goes on with its own version. One that has none starts from the version that was changed last. */
  static async open(records: Records, address: string, tabIds: readonly string[]): Promise<SavedLab> {
    const lab = new SavedLab(records, address, tabIds[0]);
    // Listed before the versions, so that a run which another tab starts meanwhile is not taken for an unused one.
    const changeKeys = await records.keys(lab.runsPrefix);
    const versions = await lab.readVersions();
    const own = tabIds.map((id) => versions.find(({ owner }) => owner === id)).find((each) => each);
    const latest = versions.find(({ stamp }) => !stamp.isSetAside);
    const start = own ?? (latest && hasWork(latest) ? latest : undefined);
    lab.isInherited = start !== own;
    if (start) lab.version = { ...start, owner: tabIds[0], stamp: { ...start.stamp, openedAt: Date.now() } };
    const isStale = (version: Version): boolean =>
      version !== own && version !== latest && version.stamp.openedAt < Date.now() - KEPT_DAYS * DAY_MS;
    const runIds = new Set(versions.filter((each) => !isStale(each)).map(({ run }) => run?.runId));
    records.write([
      ...versions.filter(isStale).flatMap((version) => lab.deletionOf(version)),
      ...changeKeys.filter((key) => !runIds.has(key.split('/')[2])).map((key): Entry => [key, undefined]),
      ...(start?.owner === tabIds[0] ? [lab.entry(STAMP, lab.version.stamp)] : lab.entriesOf(lab.version)),
    ]);
    return lab;
  }

  setValue(name: string, value: unknown): void {
    const { [name]: _, ...others } = this.version.values;
    this.version = { ...this.version, values: value === undefined ? others : { ...others, [name]: value } };
    this.records.write([this.entry(name, value), this.touch()]);
  }

  /** `change` is the one that `run.changeId` names, if it is new. */
  setRun(run: RunHead, change?: Change): void {
    const isUsersChange = change !== undefined && (runHasWork(run) || runHasWork(this.version.run));
    this.version = { ...this.version, run };
    this.records.write([
      ...(change ? [[`${this.runsPrefix}${run.runId}/${run.changeId}`, change] as Entry] : []),
      this.entry(RUN, run),
      ...(isUsersChange || run.pendingEdits.length > 0 ? [this.touch()] : []),
    ]);
  }

  async readRun(head: RunHead): Promise<Kept | undefined> {
    const prefix = `${this.runsPrefix}${head.runId}/`;
    const entries = await this.records.read(prefix);
    return runAt(head, new Map(entries.map(([key, change]) => [key.slice(prefix.length), change as Change])));
  }

  /** Keeps a copy of a version that is about to be replaced. */
  setAside({ run, values, stamp }: Version = this.version): void {
    const copy = {
      owner: randomId(),
      run,
      values,
      stamp: { ...stamp, openedAt: Date.now(), isSetAside: true },
    };
    this.records.write(this.entriesOf(copy));
  }

  /** Goes on from another version or, without one, from nothing. */
  replaceWith({ run, values }: Pick<Version, 'run' | 'values'> = { values: {} }): void {
    const before = this.version;
    if (hasWork(before)) this.setAside();
    this.version = {
      owner: before.owner,
      run,
      values,
      stamp: { changedAt: Date.now(), openedAt: Date.now() },
    };
    this.records.write([...new Map([...this.deletionOf(before), ...this.entriesOf(this.version)])]);
  }

  /** The versions that hold work which this one does not, the latest first. */
  async otherVersions(): Promise<Version[]> {
    const contentOf = ({ run, values }: Version): string =>
      fingerprint([
        runHasWork(run) && run?.changeId,
        Object.entries(values).sort(([a], [b]) => a.localeCompare(b)),
      ]);
    const seen = new Set([contentOf(this.version)]);
    return (await this.readVersions()).filter(
      (version) => hasWork(version) && !seen.has(contentOf(version)) && seen.add(contentOf(version)),
    );
  }

  private async readVersions(): Promise<Version[]> {
    const byOwner = new Map<string, Values>();
    for (const [key, value] of await this.records.read(this.versionsPrefix)) {
      const [owner, ...name] = key.slice(this.versionsPrefix.length).split('/');
      byOwner.set(owner, { ...byOwner.get(owner), [name.join('/')]: value });
    }
    return [...byOwner]
      .map(([owner, { [STAMP]: stamp = { changedAt: 0, openedAt: 0 }, [RUN]: run, ...values }]) => ({
        owner,
        stamp: stamp as Stamp,
        run: run as RunHead | undefined,
        values,
      }))
      .sort((a, b) => b.stamp.changedAt - a.stamp.changedAt);
  }

  private touch(): Entry {
    this.version = { ...this.version, stamp: { changedAt: Date.now(), openedAt: Date.now() } };
    return this.entry(STAMP, this.version.stamp);
  }

  private entry(name: string, value: unknown, owner = this.version.owner): Entry {
    return [`${this.versionsPrefix}${owner}/${name}`, value];
  }

  private entriesOf({ owner, stamp, run, values }: Version): Entry[] {
    const all = Object.entries({ ...values, [STAMP]: stamp, [RUN]: run });
    return all.map(([name, value]) => this.entry(name, value, owner));
  }

  private deletionOf(version: Version): Entry[] {
    return this.entriesOf(version).map(([key]) => [key, undefined]);
  }
}
