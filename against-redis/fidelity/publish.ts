import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';

const PAGE = new URL('../../docs/reference/fidelity.md', import.meta.url);

/** Prints a report. Given the name of a generated section of the docs, it also puts the report there. */
export async function publish(report: string, section?: string): Promise<void> {
  const style = { ...(await resolveConfig(PAGE)), parser: 'markdown' };
  if (section) {
    const generated = new RegExp(`(?<=<!-- ${section} -->)[^]*(?=<!-- /${section} -->)`);
    const page = readFileSync(PAGE, 'utf8').replace(generated, () => `\n\n${report}\n\n`);
    writeFileSync(PAGE, await format(page, style));
  }
  console.log(await format(report, style));
}
