/** Whether a parsed YAML or JSON value has named fields, as opposed to being a list or a single value. */
export function isMapping(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
