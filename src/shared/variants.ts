/** The name of the variant that the page's What if makes. A scenario has at most one. */
export const WHAT_IF = 'what-if';
