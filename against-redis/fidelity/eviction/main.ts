import { format } from 'prettier';
import { EXPIRY_TIMES, LFU_COUNTERS } from './curves.ts';
import { HIT_RATIOS } from './hit-ratios.ts';
import { BYTES_PER_KEY, MEMORY_USAGE } from './sizes.ts';

const TABLES = {
  'Hit ratio': HIT_RATIOS,
  'MEMORY USAGE, bytes': MEMORY_USAGE,
  'used_memory per key, bytes': BYTES_PER_KEY,
  'LFU counter': LFU_COUNTERS,
  'Active expiry, ms': EXPIRY_TIMES,
};

const shown = (value: number): number => Number(value.toFixed(value < 1 ? 3 : 1));

for (const [title, checks] of Object.entries(TABLES)) {
  const rows = checks.map((check) => {
    const lab = check.measure();
    const agrees = Math.abs(lab - check.real) <= check.tolerance;
    if (!agrees) process.exitCode = 1;
    return `| ${check.name} | ${shown(check.real)} | ${shown(lab)} | ${shown(check.tolerance)} | ${agrees ? '' : 'MISS'} |`;
  });
  const head = `| ${title} | Real | Lab | Tolerance | |\n| --- | --: | --: | --: | --- |`;
  console.log(await format([head, ...rows].join('\n'), { parser: 'markdown' }));
}
