import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { button } from '../fixture.ts';

/** One sentinel, a master and a replica, each on a machine of its own. */
export const SENTINEL_CONF = `bind 10.0.0.3
sentinel monitor shop 10.0.0.1 6379 1
sentinel down-after-milliseconds shop 2000
sentinel failover-timeout shop 2000
sentinel known-replica shop 10.0.0.2 6379`;

export const COMPOSE = `services:
  primary:
    image: redis:7.2
  replica:
    image: redis:7.2
    command: redis-server --replicaof primary 6379
`;

export const verdictOf = (page: Page) => page.getByRole('region', { name: 'Verdict' });
export const listedFiles = (page: Page) => page.locator('.deployment-files li');
export const nodesOf = (page: Page) => page.locator('.deployment-node > b');

export function choose(page: Page, ...files: [name: string, content: string | Buffer][]): Promise<void> {
  const given = files.map(([name, content]) => ({
    name,
    mimeType: 'text/plain',
    buffer: Buffer.from(content),
  }));
  return page.getByLabel('Choose files').setInputFiles(given);
}

export async function paste(page: Page, text: string): Promise<void> {
  await page.getByLabel('Or paste').fill(text);
  await button(page, 'Add pasted text').click();
}

export async function downloaded(page: Page, name: string): Promise<[name: string, content: Buffer]> {
  const saving = page.waitForEvent('download');
  await button(page, name).click();
  const download = await saving;
  return [download.suggestedFilename(), readFileSync(await download.path())];
}

export async function type(page: Page, label: string, text: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}
