import type { PageLab } from '../lab/api.ts';
import type { Mounted } from './mount.tsx';

/** It starts loading this far before it scrolls into view. */
const NEAR_PX = 400;
/** The height is fixed from the start, so that nothing moves when the lab arrives. */
const HOST_STYLE =
  ':host { display: block; height: 600px; contain: layout size; } :host([hidden]) { display: none; }';

/** `<redscope-lab>`. This module is only its shell: the lab itself loads once one is near the viewport. */
export class RedscopeLabElement extends HTMLElement {
  static readonly observedAttributes = ['view', 'controls', 'theme', 'lang'];
  /** Set just before `ready` fires. */
  lab: PageLab | undefined;
  /** An object, YAML or JSON text, or a link. It is read when the lab starts, as is the attribute of this name. */
  declare scenario: unknown;
  private mounting: Promise<Mounted | undefined> | undefined;
  private mounted: Mounted | undefined;
  private isOnScreen = false;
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
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(HOST_STYLE);
    this.attachShadow({ mode: 'open' }).adoptedStyleSheets = [sheet];
  }

  connectedCallback(): void {
    this.visibility.observe(this);
    if (this.hasAttribute('eager')) this.start();
    else this.nearness.observe(this);
  }

  disconnectedCallback(): void {
    this.nearness.disconnect();
    this.visibility.disconnect();
    this.mounted?.unmount();
    this.mounting = this.mounted = this.lab = undefined;
  }

  attributeChangedCallback(name: string): void {
    this.mounted?.update(name);
  }

  private start(): void {
    this.nearness.disconnect();
    const mounting = import('./mount.tsx').then(({ mount }) => {
      if (this.mounting !== mounting) return undefined;
      this.mounted = mount(this, import.meta.url);
      this.mounted.setOnScreen(this.isOnScreen);
      return this.mounted;
    }) as Promise<Mounted | undefined>;
    this.mounting = mounting;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'redscope-lab': RedscopeLabElement;
  }
}

if (!customElements.get('redscope-lab')) customElements.define('redscope-lab', RedscopeLabElement);
