/** A JSON value of this tab's sessionStorage. Undefined too where storage is denied. */
export function readTabItem<T>(key: string): T | undefined {
  try {
    const json = sessionStorage.getItem(key);
    return json === null ? undefined : (JSON.parse(json) as T);
  } catch {
    return undefined;
  }
}

/** False if storage is denied or full. An undefined value removes the item. */
export function setTabItem(key: string, value: unknown): boolean {
  try {
    if (value === undefined) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
