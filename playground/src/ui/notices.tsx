// Short messages at the top of the page. An error stays until it is dismissed or replaced.

import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Button, IconButton } from "./controls";
import { messageOf } from "./words";

/** A button that answers a notice. */
export interface Offer {
  label: string;
  act: () => void;
}

const [READING_MS, LETTER_MS, DECIDING_MS] = [2500, 40, 8000];

const notice = signal<{ text: string; isError: boolean; offer?: Offer } | null>(null);

export function tell(text: string, offer?: Offer): void {
  const told = (notice.value = { text, isError: false, offer });
  const ms = READING_MS + LETTER_MS * text.length + (offer ? DECIDING_MS : 0);
  setTimeout(() => notice.value === told && dismiss(), ms);
}

export function complain(error: unknown, offer?: Offer): void {
  notice.value = { text: messageOf(error), isError: true, offer };
}

export function dismiss(): void {
  notice.value = null;
}

function Notice({ text, isError, offer }: NonNullable<typeof notice.value>) {
  const accept = () => {
    dismiss();
    offer?.act();
  };
  return (
    <p class={isError ? "notice error" : "notice"} role={isError ? "alert" : undefined}>
      <span>{text}</span>
      {offer && <Button label={offer.label} onClick={accept} />}
      {(isError || offer) && <IconButton label="Dismiss" icon={X} onClick={dismiss} />}
    </p>
  );
}

export function Notices({ children }: { children: ComponentChildren }) {
  return (
    <div class="notices" aria-live="polite">
      {notice.value && <Notice {...notice.value} />}
      {children}
    </div>
  );
}
