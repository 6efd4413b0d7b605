import { unzipSync } from 'fflate';
import type { GivenFile } from './files.ts';
import { IMPORT_LIMITS, isWorthReading } from './limits.ts';

export function isZip(name: string): boolean {
  return /\.zip$/i.test(name);
}

/** Its files, in a folder of its own name. One that cannot be unpacked stays as it is, and the import refuses it. */
export function unzipped(name: string, content: Uint8Array): GivenFile[] {
  let [count, sizeBytes] = [0, 0];
  try {
    const entries = unzipSync(content, {
      filter: ({ name: path, originalSize }) => {
        if (!isWorthReading(path) || path.startsWith('__MACOSX/')) return false;
        sizeBytes += originalSize;
        if (sizeBytes > IMPORT_LIMITS.totalBytes) throw new RangeError('The archive is too large');
        return count++ <= IMPORT_LIMITS.files;
      },
    });
    return Object.entries(entries).map(([path, bytes]) => ({
      name: `${name.replace(/( ?\(\d+\))?\.zip$/i, '')}/${path}`,
      content: bytes,
      isNamed: false,
    }));
  } catch {
    return [{ name, content: content.subarray(0, IMPORT_LIMITS.fileBytes) }];
  }
}
