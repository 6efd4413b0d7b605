import { type Addresses, isAddress, type Reference } from './addresses.ts';
import type { Findings, Instance, Setting } from './instance.ts';
import { WHY } from './reasons.ts';
import { spelt } from './settings.ts';

/** What a `replicaof` or `sentinel monitor` line points at. */
export function masterIn(setting: Setting, from: Instance): Reference {
  const [host, port] = setting.values.slice(from.isSentinel ? 1 : 0);
  return { host, port: Number(port), role: 'master', place: setting, from };
}

/** The lines that plainly lead to a master are read first, as they show what the others mean. */
export function noteStatedMasters({ instances }: Findings, addresses: Addresses): void {
  for (const instance of instances)
    for (const setting of instance.isSentinel
      ? instance.all('sentinel monitor')
      : [instance.replicaOf ?? []].flat())
      addresses.statedAt(masterIn(setting, instance));
}

export function linkReplicas({ instances, report }: Findings, addresses: Addresses): void {
  for (const replica of instances) {
    const setting = replica.replicaOf;
    if (!setting || replica.isSentinel) continue;
    const reference = masterIn(setting, replica);
    const upstream = addresses.resolve(reference);
    if (upstream.root === replica) report.add('warning', setting, spelt(setting), WHY.circle);
    else replica.upstream = upstream;
    if (!isAddress(reference.host, reference.port)) replica.forgetReplicaOf();
  }
}
