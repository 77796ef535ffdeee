// A panel's list of the work that is on the shelf.

import { complain } from "../ui/notices";
import { messageOf, moment } from "../ui/words";
import { keepers } from "./keepers";
import type { Tab } from "./schema";

export function Earlier({ tab, label }: { tab: Tab; label: string }) {
  const keeper = keepers[tab];
  const open = (key: string) =>
    keeper.open(key).catch((error) => complain(`That cannot be opened: ${messageOf(error)}.`));
  if (keeper.earlier.value.length === 0) return null;
  return (
    <details class="earlier">
      <summary>{label}</summary>
      <ul aria-label={label}>
        {keeper.earlier.value.map(({ key, title, savedAt }) => (
          <li key={key}>
            <button type="button" class="button quiet" onClick={() => void open(key)}>
              <span>{title}</span>
              <time>{moment(savedAt)}</time>
            </button>
          </li>
        ))}
      </ul>
    </details>
  );
}
