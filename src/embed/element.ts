import type { PageLab } from '../lab/api.ts';
import type { FetchEngine } from './fetch-engine.ts';
import type { Mounted } from './mount.tsx';
import { USUAL_HEIGHT_PX } from './usual-height.ts';

/** It starts loading this far before it scrolls into view. */
const NEAR_PX = 400;
const HOST_STYLE = ':host { display: block; contain: layout; } :host([hidden]) { display: none; }';
const LIVE_ATTRIBUTES = ['view', 'panel', 'controls', 'theme', 'lang'];
/** A change to one of these starts a new lab. */
const RUN_ATTRIBUTES = ['src', 'scenario', 'lesson', 'challenge', 'from', 'to', 'loop'];

/** A server that renders the page has no DOM, and only needs this module to load. */
const BaseElement = globalThis.HTMLElement ?? Object;

let fetchEngine: FetchEngine;

/** `<redscope-lab>`. This module is only its shell: the lab itself loads once one is near the viewport. */
export class RedscopeLabElement extends BaseElement {
  static readonly observedAttributes = [...LIVE_ATTRIBUTES, ...RUN_ATTRIBUTES];
  /** Set just before `ready` fires. */
  lab: PageLab | undefined;
  /** An object, YAML or JSON text, or a link. It is read when the lab starts, in place of the attribute of this name. */
  declare scenario: unknown;
  private mounting: Promise<void> | undefined;
  private mounted: Mounted | undefined;
  private isOnScreen = false;
  private readonly sheet = new CSSStyleSheet();
  private readonly nearness = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.start(),
    {
      rootMargin: `${NEAR_PX}px`,
    },
  );
  private readonly visibility = new IntersectionObserver((entries) => {
    this.isOnScreen = entries[entries.length - 1].isIntersecting;
    this.mounted?.setOnScreen(this.isOnScreen);
  });

  constructor() {
    super();
    this.holdHeight(USUAL_HEIGHT_PX);
    this.attachShadow({ mode: 'open' }).adoptedStyleSheets = [this.sheet];
  }

  connectedCallback(): void {
    this.visibility.observe(this);
    if (this.hasAttribute('eager')) this.start();
    else this.nearness.observe(this);
  }

  disconnectedCallback(): void {
    this.nearness.disconnect();
    this.visibility.disconnect();
    this.stop();
  }

  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (!this.mounted || before === now) return;
    if (LIVE_ATTRIBUTES.includes(name)) return this.mounted.update(name);
    this.stop();
    this.start();
  }

  private start(): void {
    this.nearness.disconnect();
    // The engine is by far the largest download, so it does not wait for the rest. A failure shows when it is needed.
    if (this.getAttribute('view') !== 'sharding') fetchEngine().catch(() => {});
    const mounting = import('./mount.tsx').then(({ mount }) => {
      if (this.mounting !== mounting) return;
      this.mounted = mount(this, import.meta.url, fetchEngine, () => this.sheet.replaceSync(HOST_STYLE));
      this.mounted.setOnScreen(this.isOnScreen);
    }) as Promise<void>;
    this.mounting = mounting;
  }

  private stop(): void {
    if (this.mounted) this.holdHeight(this.clientHeight || USUAL_HEIGHT_PX);
    this.mounted?.unmount();
    this.mounting = this.mounted = this.lab = undefined;
  }

  /** So that the page moves at most once, when the lab has been drawn. A height that the page sets comes first. */
  private holdHeight(pixels: number): void {
    this.sheet.replaceSync(
      `${HOST_STYLE} :host { --held-height: ${pixels}px; contain: strict; contain-intrinsic-height: ${pixels}px; }`,
    );
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'redscope-lab': RedscopeLabElement;
  }
}

export function defineElement(fetchItsEngine: FetchEngine): void {
  fetchEngine = fetchItsEngine;
  if (!globalThis.customElements?.get('redscope-lab'))
    globalThis.customElements?.define('redscope-lab', RedscopeLabElement);
}
