// Short strings that outlive a reload. A browser may refuse to store any, and they matter little.

/** `session` is one browser tab's own, and `local` is for the next visit too. */
type Scope = "session" | "local";

export function recall(scope: Scope, name: string): string | null {
  try {
    return window[`${scope}Storage`].getItem(`gridtrail-${name}`);
  } catch {
    return null;
  }
}

export function remember(scope: Scope, name: string, value: string | null): void {
  try {
    const storage = window[`${scope}Storage`];
    if (value === null) storage.removeItem(`gridtrail-${name}`);
    else storage.setItem(`gridtrail-${name}`, value);
  } catch {
    return;
  }
}
