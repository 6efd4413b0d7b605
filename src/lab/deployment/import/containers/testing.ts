import { Files } from '../files.ts';
import type { Findings, Instance } from '../instance.ts';
import type { ImportOptions } from '../options.ts';
import { Report, type Status } from '../report.ts';
import { readHostScripts } from './host-scripts.ts';
import { readCompose } from './services.ts';

export interface Read extends Findings {
  /** For each instance, its label and then its settings. */
  summary: string[];
  notes: (...statuses: Status[]) => string[];
}

export function settingsOf({ settings }: Instance): string[] {
  return settings.map(({ name, values }) => [name, ...values].join(' '));
}

/** The instances that Compose files and scripts give, before any scenario is made of them. */
export function read(texts: Record<string, string>, options: ImportOptions = {}, named: string[] = []): Read {
  const report = new Report();
  const given = Object.entries(texts).map(([name, content]) => ({
    name,
    content,
    isNamed: named.includes(name) || undefined,
  }));
  const findings: Findings = {
    options,
    files: new Files(given, report),
    report,
    instances: [],
    creations: [],
    clusterSteps: [],
    profiles: [],
  };
  readHostScripts(findings, readCompose(findings));
  return {
    ...findings,
    summary: findings.instances.map((each) => [each.label, ...settingsOf(each)].join(', ')),
    notes: (...statuses) =>
      report.notes.flatMap(({ status, file, line, subject }) =>
        statuses.includes(status) ? `${file}:${line ?? ''} ${subject}` : [],
      ),
  };
}
