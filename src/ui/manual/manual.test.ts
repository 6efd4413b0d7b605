import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { INDEX, pagePaths } from '../../../scripts/manual-files.ts';
import { elementsIn, pageOf, readManual } from '../../../scripts/manual.ts';
import { LAB_GROUPS } from '../app/labs.ts';
import { HELP_PATHS, helpAddressOf } from './addresses.ts';
import { textOf } from './document.ts';
import { searchManual, sectionsOf } from './search.ts';

const { groups: GROUPS, pages: PAGES } = readManual('.');
const SECTIONS = PAGES.flatMap(sectionsOf);
const ADDRESSES = SECTIONS.map(({ page, heading }) => `#/help/${page.id}${heading ? `/${heading.id}` : ''}`);

test('the index lists every page once, and no two pages share a name', () => {
  const ids = PAGES.map(({ id }) => id).sort();
  expect(GROUPS.flatMap(({ entries }) => entries.map(({ id }) => id)).sort()).toEqual(ids);
  expect([...new Set(ids)]).toEqual(ids);
});

test('every link and image leads to a file, and every anchor to a heading', () => {
  const anchorsOf = (path: string) =>
    sectionsOf(pageOf(path, readFileSync(path, 'utf8'))).map(({ heading }) => heading?.id);
  const links = ['README.md', 'CHANGELOG.md', INDEX, ...pagePaths()].flatMap((page) => {
    const prose = readFileSync(page, 'utf8').replace(/^(`{3,})[^]*?^\1$/gm, '');
    return [...prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([link, target, anchor]) => ({
      link: `${page}: ${link}`,
      path: target ? join(dirname(page), target) : page,
      anchor,
    }));
  });
  expect(links.length).toBeGreaterThan(100);
  const broken = links.filter(
    ({ path, anchor }) => !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor)),
  );
  expect(broken.map(({ link }) => link)).toEqual([]);
});

test('every link that Help shows leads to a place in Help', () => {
  const links = elementsIn(PAGES.flatMap(({ blocks }) => blocks))
    .flatMap(({ attributes }) => attributes?.href ?? [])
    .filter((href) => !/^https?:/.test(href));
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter((href) => href !== '#/help' && !ADDRESSES.includes(href))).toEqual([]);
});

test('Help leads from every lab to a place in the manual', () => {
  const labIds = LAB_GROUPS.flatMap(({ labs, further = [] }) => [...labs, ...further]).map(({ id }) => id);
  expect(
    [...labIds, ...Object.keys(HELP_PATHS)].filter((id) => !ADDRESSES.includes(helpAddressOf(id))),
  ).toEqual([]);
});

test('the index gives the groups and their order, however a file was saved', () => {
  const root = mkdtempSync(join(tmpdir(), 'manual-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, 'docs/cook'), { recursive: true });
  writeFileSync(
    join(root, INDEX),
    '# M\n\nHello.\n\n## Cooks\n\nYou cook.\n\n- [B](cook/b.md): `boil`.\n- [A](cook/a.md): bake.\n',
  );
  writeFileSync(join(root, 'docs/cook/a.md'), '\uFEFF# New\r\n\r\nText.\r\n');
  writeFileSync(join(root, 'docs/cook/b.md'), 'No title.\n');
  const { groups, pages } = readManual(root);
  expect(groups).toEqual([
    {
      title: 'Cooks',
      about: 'You cook.',
      entries: [
        { id: 'b', title: 'B', summary: 'boil.' },
        { id: 'a', title: 'A', summary: 'bake.' },
      ],
    },
  ]);
  expect(pages.map(({ title }) => title)).toEqual(['New', 'b']);
});

test('HTML stays text, comments go, and only links that a page can follow are links', () => {
  const source =
    '# T\n\n<!-- note -->\n\n<div>a</div>\n\nA <b>word</b>, [code](../src/a.ts), [mail](mailto:a) and [up](#t).';
  const { blocks } = pageOf('docs/page.md', source);
  expect(blocks.map(textOf)).toEqual([
    '<div>a</div>',
    expect.stringMatching(/^A <b>word<\/b>, code \(src\/a.ts\), mail/),
  ]);
  expect(elementsIn(blocks).filter(({ tag }) => ['a', 'b', 'div'].includes(tag))).toEqual([
    { tag: 'a', attributes: { href: '#/help/page/t' }, children: ['up'] },
  ]);
});

test('search wants every word, puts titles first, and takes punctuation as typed', () => {
  const sections = sectionsOf(
    pageOf('p', '# P\n\nA lease, a lease (ms).\n\n## The lease\n\nIt ends.\n\n## Other\n\nIt ends.'),
  );
  const titlesFor = (query) =>
    searchManual(sections, query).map(({ page, heading }) => (heading ?? page).title);
  expect(titlesFor(' LEASE ')).toEqual(['The lease', 'P']);
  expect(titlesFor('ends lease')).toEqual(['The lease']);
  expect(titlesFor('.*')).toEqual([]);
  expect(searchManual(sections, '(ms')[0].excerpt).toEqual(['A lease, a lease ', '(ms', '). ']);
});
