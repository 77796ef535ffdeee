// Numbers, times and errors as the page writes them.

const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const ROUGH = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });
const MOMENT = new Intl.DateTimeFormat("en", {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

export function figure(value: number | bigint): string {
  return NUMBER.format(value);
}

export function counted(count: number, noun: string): string {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function moment(time: number): string {
  return MOMENT.format(time);
}

export function duration(ms: number): string {
  return ms < 1 ? `${ROUGH.format(ms * 1000)} µs` : `${ROUGH.format(ms)} ms`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function capitalised(phrase: string): string {
  return phrase.charAt(0).toUpperCase() + phrase.slice(1);
}

/** A library's phrase as a sentence. */
export function sentence(phrase: string): string {
  return capitalised(phrase) + (phrase.endsWith(".") ? "" : ".");
}

export function snakeCase(camel: string): string {
  return camel.replace(/[A-Z]/g, "_$&").toLowerCase();
}
