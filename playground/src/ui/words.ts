// Numbers, times and errors as the page writes them.

const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const ROUGH = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });

export function figure(value: number | bigint): string {
  return NUMBER.format(value);
}

export function duration(ms: number): string {
  return ms < 1 ? `${ROUGH.format(ms * 1000)} µs` : `${ROUGH.format(ms)} ms`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A library's phrase as a sentence. */
export function sentence(phrase: string): string {
  return phrase.charAt(0).toUpperCase() + phrase.slice(1) + (phrase.endsWith(".") ? "" : ".");
}

export function snakeCase(camel: string): string {
  return camel.replace(/[A-Z]/g, "_$&").toLowerCase();
}
