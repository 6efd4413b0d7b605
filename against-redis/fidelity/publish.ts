import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';

const RESULTS = /(?<=<!-- results -->)[^]*(?=<!-- \/results -->)/;

/** Prints a report. With `shouldWrite`, it also replaces the results in that page of the contributor's manual. */
export async function publish(report: string, pageId: string, shouldWrite: boolean): Promise<void> {
  const page = new URL(`../../docs/contributor/${pageId}.md`, import.meta.url);
  const style = { ...(await resolveConfig(page)), parser: 'markdown' };
  if (shouldWrite) {
    const text = readFileSync(page, 'utf8').replace(RESULTS, () => `\n\n${report}\n\n`);
    writeFileSync(page, await format(text, style));
  }
  console.log(await format(report, style));
}
