import { fromText } from '../../sim/bytes.ts';
import type { Process } from '../../sim/process.ts';
import type { Traffic } from '../../clients/load/load.ts';
import { LoadMember } from './load-member.ts';

/** A load that can also use Redis as a cache: it names its keys, fills its misses, warms up and scans. */
export class CachingLoadMember extends LoadMember {
  override get traffic(): Traffic {
    const { names, shift, fill, scan, requests, ttlSpread } = this.options;
    const onReached = (): void => {
      this.options = { ...this.options, rate: 0 };
    };
    return {
      ...super.traffic,
      names: names?.map(fromText),
      shift,
      ttlSpreadMs: ttlSpread,
      fills: fill,
      isScan: scan,
      limit: requests === undefined ? undefined : { requests, onReached },
    };
  }

  protected override main(running: Process): void {
    super.main(running);
    if (this.options.warmUp !== undefined && running.nowNs() < 0)
      running.timer(() => this.change({})).start(0);
  }
}
