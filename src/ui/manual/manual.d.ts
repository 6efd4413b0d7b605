declare module 'virtual:manual' {
  export const GROUPS: readonly import('./document.ts').ManualGroup[];
  export const PAGES: readonly import('./document.ts').ManualPage[];
  /** The built address of each image, by its path from the project's root. */
  export const IMAGES: Record<string, string>;
}
