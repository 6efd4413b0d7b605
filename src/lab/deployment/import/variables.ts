// A value that cannot be worked out stays in its text as a mark. The mark has no meaning to a shell or to
// sed, so it travels through scripts untouched, and is reported only if it reaches something that matters.

export type Variables = Map<string, string>;

const MARK = /\ue000(\w*)\ue001/g;

/** What stays in a setting whose value could not be found. */
export const UNKNOWN_VALUE = /\$[{(\w]|\{\{/;

/** Two marks of one name stand for the same value. */
export function unknownValue(name: string): string {
  return `\ue000${name.replace(/\W/g, '_')}\ue001`;
}

export function isKnown(...texts: string[]): boolean {
  return texts.every((text) => !text.includes('\ue000'));
}

/** With each mark written as a reference to a variable, which `UNKNOWN_VALUE` matches. */
export function spelledOut(text: string): string {
  return text.replace(MARK, '${$1}');
}

/** As Compose itself fills in a variable that is not set. */
export function withBlanks(text: string): string {
  return text.replace(MARK, '');
}
