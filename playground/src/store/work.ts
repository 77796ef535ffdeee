/** A map, a game or a rope, as the page keeps it. It is never changed in place. */
export interface Work {
  /** Where it came from. Every version of one piece of work has the very same object here. */
  origin: { name: string };
  /** Whether it holds anything that the visitor made. */
  isEdited: boolean;
}

export function newWork(name: string): Work {
  return { origin: { name }, isEdited: false };
}
