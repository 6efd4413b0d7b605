import { sum } from 'd3';
import { BUDGETS, downloadOf, LOADER } from '../../e2e/browser/downloads.ts';
import { atMost, type Case, type Figure } from '../case.ts';
import { withPage } from './browser.ts';

const FIRST_LAB_KILOBYTES = 700;

/** Each visit has a browser of its own, with nothing cached. */
export const download: Case = async () => {
  const figures: Figure[] = [];
  for (const budget of BUDGETS) {
    const measured = await withPage(async (page, url) => {
      const { files, seconds } = await downloadOf(page, url, budget);
      const loader = sum(files, ([file, kilobytes]) => (LOADER.files.test(file) ? kilobytes : 0));
      const own = [
        atMost(`Download until ${budget.moment}, gzip`, sum(files.values()), budget.kilobytes, ' kB'),
      ];
      if (budget.kilobytes === FIRST_LAB_KILOBYTES)
        own.push(atMost('…the time, from loopback', seconds, 1, ' s'));
      if (budget === BUDGETS.at(-1))
        own.push(atMost("A widget's loader, gzip", loader, LOADER.kilobytes, ' kB'));
      return own;
    });
    figures.push(...measured);
  }
  return figures;
};
