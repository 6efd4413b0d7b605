import { readFileSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import Slugger from 'github-slugger';
import MarkdownIt from 'markdown-it';
import type { Plugin } from 'vite';
import {
  type Element,
  isHeading,
  type ManualGroup,
  type ManualPage,
  type Piece,
  textOf,
} from '../src/ui/manual/document.ts';
import { idOf, INDEX, pagePaths } from './manual-files.ts';

const MODULE = 'virtual:manual';
/** HTML is recognised only so that comments can be dropped. Any other is shown as the text that it is. */
const markdown = new MarkdownIt({ html: true });
type Token = ReturnType<typeof markdown.parse>[number];

const pathFrom = (pagePath: string, target: string): string => posix.join(posix.dirname(pagePath), target);

/** A link to a file outside the manual cannot be followed, so it gives the file's path. */
function linkOf(target: string, children: Piece[], pagePath: string): Element {
  if (/^https?:/.test(target)) return { tag: 'a', attributes: { href: target }, children };
  const [file, heading] = target.split('#');
  const path = file ? pathFrom(pagePath, file) : pagePath;
  if (/^docs\/.*\.md$/.test(path)) {
    const href = path === INDEX ? '#/help' : posix.join('#/help', idOf(path), heading ?? '');
    return { tag: 'a', attributes: { href }, children };
  }
  const isNamed = children.map(textOf).join('').includes(posix.basename(path));
  return {
    tag: 'span',
    children: isNamed ? children : [...children, ' (', { tag: 'code', children: [path] }, ')'],
  };
}

function leafOf({ type, tag, content, attrs, children }: Token, pagePath: string): Piece[] {
  if (type === 'inline') return piecesOf(children ?? [], pagePath);
  if (type === 'softbreak') return [' '];
  if (type === 'code_inline') return [{ tag: 'code', children: [content] }];
  if (type === 'fence' || type === 'code_block') return [{ tag: 'pre', children: [content] }];
  if (type === 'image')
    return [
      { tag, attributes: { src: pathFrom(pagePath, String(attrs?.[0][1])), alt: content }, children: [] },
    ];
  if (tag) return [{ tag, children: [] }];
  const text = type === 'text' ? content : content.replace(/<!--[^]*?-->/g, '').trim();
  if (!text) return [];
  return [type === 'html_block' ? { tag: 'pre', children: [text] } : text];
}

/** Turns the library's flat list of openings, leaves and closings into a tree. */
function piecesOf(tokens: Token[], pagePath: string): Piece[] {
  const open: { token?: Token; children: Piece[] }[] = [{ children: [] }];
  for (const token of tokens.filter(({ hidden }) => !hidden)) {
    if (token.nesting === 1) open.push({ token, children: [] });
    else if (token.nesting === 0) open[open.length - 1].children.push(...leafOf(token, pagePath));
    else {
      const { token: opening, children } = open.pop() as (typeof open)[number];
      const [href, start] = ['href', 'start'].map((name) => opening?.attrGet(name)?.toString());
      open[open.length - 1].children.push(
        token.tag === 'a'
          ? linkOf(href ?? '', children, pagePath)
          : { tag: token.tag, ...(start && { attributes: { start } }), children },
      );
    }
  }
  return open[0].children;
}

/** Its headings get the anchors that GitHub gives them, so that one link works in both places. */
export function pageOf(path: string, source: string): ManualPage {
  const id = idOf(path);
  const slugger = new Slugger();
  const blocks = piecesOf(markdown.parse(source, {}), path) as Element[];
  for (const heading of blocks.filter(isHeading)) heading.attributes = { id: slugger.slug(textOf(heading)) };
  const title = blocks.find(({ tag }) => tag === 'h1');
  return { id, title: title ? textOf(title) : id, blocks: blocks.filter((block) => block !== title) };
}

/** A group is a heading of the index, the paragraph under it, and a list whose items are `[Title](path): summary`. */
function groupsOf({ blocks }: ManualPage): ManualGroup[] {
  const groups: ManualGroup[] = [];
  for (const block of blocks) {
    const group = groups.at(-1);
    if (isHeading(block)) groups.push({ title: textOf(block), about: '', entries: [] });
    else if (group && block.tag === 'p') group.about = textOf(block);
    else group?.entries.push(...(block.children as Element[]).map(entryOf));
  }
  return groups;
}

function entryOf({ children: [link, ...summary] }: Element): ManualGroup['entries'][number] {
  return {
    id: posix.basename((link as Element).attributes?.href ?? ''),
    title: textOf(link),
    summary: summary.map(textOf).join('').replace(/^: /, ''),
  };
}

export function readManual(root: string): { groups: ManualGroup[]; pages: ManualPage[] } {
  const read = (path: string): ManualPage =>
    pageOf(path, new TextDecoder().decode(readFileSync(join(root, path))));
  return { groups: groupsOf(read(INDEX)), pages: pagePaths(root).map(read) };
}

export function elementsIn(pieces: readonly Piece[]): Element[] {
  return pieces.flatMap((piece) => (typeof piece === 'string' ? [] : [piece, ...elementsIn(piece.children)]));
}

/** `virtual:manual` is docs/ as data, with the images that it shows. */
export function manual(): Plugin {
  return {
    name: 'redscope-manual',
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    load(id) {
      if (id !== `\0${MODULE}`) return undefined;
      const { root } = this.environment.config;
      const { groups, pages } = readManual(root);
      for (const path of [INDEX, ...pagePaths(root)]) this.addWatchFile(resolve(root, path));
      const images = elementsIn(pages.flatMap(({ blocks }) => blocks)).flatMap(
        ({ attributes }) => attributes?.src ?? [],
      );
      return [
        ...images.map(
          (path, index) =>
            `import image${index} from ${JSON.stringify(`/${decodeURI(path)}?url&no-inline`)};`,
        ),
        `export const IMAGES = {${images.map((path, index) => `${JSON.stringify(path)}: image${index}`).join()}};`,
        `export const GROUPS = ${JSON.stringify(groups)};`,
        `export const PAGES = JSON.parse(${JSON.stringify(JSON.stringify(pages))});`,
      ].join('\n');
    },
  };
}
