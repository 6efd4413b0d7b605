// This runs in the browser under test. It uses the built page in a frame, so it needs no driver's help.
import type { PageLab } from '../../src/lab/api.ts';
import type { ScenarioInput } from '../../src/lab/scenario/schema.ts';
import { LAB_GROUPS } from '../../src/ui/app/labs.ts';

export interface Run {
  name: string;
  scenario: string | ScenarioInput;
  untilMs: number;
  /** As it is in Node. */
  digest: string;
}

export interface Plan {
  runs: Run[];
}

export interface Finding {
  what: string;
  fault?: string;
}

type PageWindow = Window & { redscope?: PageLab };

const PATIENCE_MS = 60_000;
const POLL_MS = 100;
const findings: Finding[] = [];

async function until<T>(what: string, look: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const startMs = performance.now(); performance.now() - startMs < PATIENCE_MS;) {
    const found = await look();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  throw new Error(`it never had ${what}`);
}

/** Opens an address of the page, and fails if `act` does, or if the page throws or shows an error. */
async function check(
  what: string,
  address: string,
  act: (page: PageWindow) => Promise<unknown>,
): Promise<void> {
  const frame = Object.assign(document.createElement('iframe'), {
    src: address,
    width: '1280',
    height: '720',
  });
  const page = document.body.appendChild(frame).contentWindow as PageWindow;
  const faults: string[] = [];
  page.addEventListener('error', ({ message }) => faults.push(message));
  page.addEventListener('unhandledrejection', ({ reason }) => faults.push(String(reason)));
  await act(page).catch((error) => faults.push(String(error)));
  for (const alert of page.document.querySelectorAll('[role=alert]'))
    if (alert.textContent) faults.push(alert.textContent);
  findings.push({ what, fault: faults.join('; ') || undefined });
  frame.remove();
}

const labIn = (page: PageWindow): Promise<PageLab> => until('a lab', () => page.redscope);

const elementIn = (root: ParentNode, selector: string): Promise<HTMLElement> =>
  until(selector, () => root.querySelector<HTMLElement>(selector));

async function press(page: PageWindow, label: string): Promise<void> {
  const isIt = (button: HTMLElement): boolean => (button.ariaLabel ?? button.textContent)?.trim() === label;
  (
    await until(`the button ${label}`, () => [...page.document.querySelectorAll('button')].find(isIt))
  ).click();
}

async function drawn(page: PageWindow, selector: string): Promise<HTMLElement> {
  const element = await until(selector, () => page.document.querySelector<HTMLElement>(selector));
  await until(`room for ${selector}`, () => element.offsetHeight > 100);
  return element;
}

await check(`${navigator.userAgent} opens the home page`, '/', labIn);

for (const { id } of LAB_GROUPS.flatMap(({ labs }) => labs))
  await check(`#/${id} is drawn`, `/#/${id}`, (page) => drawn(page, '.view, .sharding, .code-layout'));

await check('Kill m1 leads to a failover on the stage', '/#/sentinel', async (page) => {
  const lab = await labIn(page);
  await press(page, 'Kill m1');
  await lab.setSpeed(10);
  await lab.play();
  await elementIn(page.document, '[data-node^="r"][data-role="master"]');
});

await check('a widget draws its lab', '/visit-widget', async (page) => {
  const widget = await until('a widget', () => page.document.querySelector('redscope-lab')?.shadowRoot);
  await elementIn(widget, '[data-node="m1"]');
});

const { runs } = (await (await fetch('/plan')).json()) as Plan;
for (const { name, scenario, untilMs, digest } of runs)
  await check(`${name} has the digest ${digest}`, '/#/playground', async (page) => {
    const lab = await labIn(page);
    await lab.load(scenario);
    await lab.advance(untilMs);
    const found = await lab.digest();
    if (found !== digest) throw new Error(`it has ${found}`);
  });

await fetch('/findings', { method: 'POST', body: JSON.stringify(findings) });
