/** A copy of the fields with the groups added. Each group stands after the field that it is listed under. */
export function withInserted<T>(
  fields: Record<string, T>,
  groups: Readonly<Record<string, Record<string, NoInfer<T>>>>,
): Record<string, T> {
  const result: Record<string, T> = {};
  for (const name in fields) {
    result[name] = fields[name];
    if (Object.hasOwn(groups, name)) Object.assign(result, groups[name]);
  }
  return result;
}
