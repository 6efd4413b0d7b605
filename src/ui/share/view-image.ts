import { toBlob } from 'html-to-image';
import { FONT_URLS, FONT_WEIGHTS } from '../theme/fonts.ts';

/** A PNG of the element as it stands, at twice its size. */
export async function imageOf(element: HTMLElement): Promise<Blob> {
  const rules = Object.entries(FONT_URLS).map(async ([family, url]) => {
    const source = await dataUrlOf(await (await fetch(url)).blob());
    return `@font-face { font-family: '${family}'; font-weight: ${FONT_WEIGHTS}; src: url(${source}) }`;
  });
  const fontEmbedCSS = (await Promise.all(rules)).join('\n');
  return (await toBlob(withPaintInline(element), { pixelRatio: 2, fontEmbedCSS }).finally(() =>
    clearPaint(element),
  )) as Blob;
}

function dataUrlOf(blob: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve) => (reader.onload = () => resolve(reader.result as string)));
}

const PAINT = [
  'fill',
  'stroke',
  'stroke-width',
  'stroke-dasharray',
  'stroke-linecap',
  'opacity',
  'font',
  'text-anchor',
  'rx',
  'width',
  'height',
];
const originalStyles = new WeakMap<Element, string>();

/** The library copies an SVG whole, without what style sheets say of its shapes. */
function withPaintInline(element: HTMLElement): HTMLElement {
  for (const shape of element.querySelectorAll<SVGElement>('svg *')) {
    const computed = getComputedStyle(shape);
    originalStyles.set(shape, shape.style.cssText);
    for (const property of PAINT) shape.style.setProperty(property, computed.getPropertyValue(property));
  }
  return element;
}

function clearPaint(element: HTMLElement): void {
  for (const shape of element.querySelectorAll<SVGElement>('svg *'))
    shape.style.cssText = originalStyles.get(shape) ?? shape.style.cssText;
}
