import type { Place } from '../report.ts';
import { endpointOf, parsedEndpoint } from './directory.ts';
import { type Endpoint, entriesOf, type Output, valueOf } from './outputs.ts';
import type { PastedNode } from './pasted-nodes.ts';

/** One master, as one running sentinel sees it. */
export interface LiveWatch {
  name: string;
  address: Endpoint;
  place: Place;
  replicaCount: number;
  /** With itself. */
  sentinelCount: number;
  /** Its entry of SENTINEL MASTERS, which alone has the quorum and the timers. */
  entry?: Output;
}

export function liveWatchesOf({ masters, info }: PastedNode): LiveWatch[] {
  const listed = masters.map((entry) => ({
    name: valueOf(entry, 'name') ?? '',
    address: endpointOf(entry),
    place: entry.place,
    replicaCount: Number(valueOf(entry, 'num-slaves') ?? 0),
    sentinelCount: Number(valueOf(entry, 'num-other-sentinels') ?? 0) + 1,
    entry,
  }));
  const summarised = entriesOf(info, 'master').map(({ place, parts }) => ({
    name: parts.name,
    address: parsedEndpoint(parts.address ?? ''),
    place,
    replicaCount: Number(parts.slaves),
    sentinelCount: Number(parts.sentinels),
  }));
  return [...listed, ...summarised.filter(({ name }) => !listed.some((each) => each.name === name))];
}
