// An LZMA decoder, for the modules that are inside the JavaScript. LZMA makes them a quarter smaller
// than a server's gzip would. The decoders on npm take twice as long or more, before a first
// route, and one in WebAssembly adds 19 KB.
//
// It reads a raw stream of Igor Pavlov's format, of a known length, with lc = 1, lp = 0 and pb = 0.

/** Flipping it makes a signed comparison an unsigned one. */
const SIGN = 1 << 31;

/** A probability is that of a 0, in 2048ths. */
function model(length: number): Uint16Array {
  return new Uint16Array(length).fill(1024);
}

class RangeDecoder {
  readonly #input: string;
  #at = 5;
  // Both are unsigned, but kept as signed 32-bit integers, which a JavaScript engine need not box.
  #range = -1;
  #code = 0;

  constructor(input: string) {
    this.#input = input;
    for (let at = 1; at < 5; at++) this.#code = (this.#code << 8) | input.charCodeAt(at);
  }

  bit(probabilities: Uint16Array, index: number): number {
    const chance = probabilities[index] ?? 0;
    const bound = Math.imul(this.#range >>> 11, chance);
    const isZero = (this.#code ^ SIGN) < (bound ^ SIGN);
    probabilities[index] = isZero ? chance + ((2048 - chance) >> 5) : chance - (chance >> 5);
    this.#range = isZero ? bound : (this.#range - bound) | 0;
    if (!isZero) this.#code = (this.#code - bound) | 0;
    if (this.#range >>> 24 === 0) this.#refill();
    return isZero ? 0 : 1;
  }

  /** Bits that are as often 0 as 1, from the highest. */
  direct(bits: number): number {
    let value = 0;
    while (bits-- > 0) {
      this.#range >>>= 1;
      const bit = (this.#code ^ SIGN) < (this.#range ^ SIGN) ? 0 : 1;
      if (bit) this.#code = (this.#code - this.#range) | 0;
      if (this.#range >>> 24 === 0) this.#refill();
      value = 2 * value + bit;
    }
    return value;
  }

  /** Bits from the highest, each with a probability that depends on those before it. */
  tree(probabilities: Uint16Array, base: number, bits: number): number {
    let node = 1;
    while (node < 1 << bits) node = 2 * node + this.bit(probabilities, base + node);
    return node - (1 << bits);
  }

  /** As `tree`, from the lowest bit. */
  reversed(probabilities: Uint16Array, base: number, bits: number): number {
    const value = this.tree(probabilities, base, bits);
    let mirrored = 0;
    for (let bit = 0; bit < bits; bit++) mirrored = 2 * mirrored + ((value >> bit) & 1);
    return mirrored;
  }

  /** After a match, the byte that would have come next is a `guess`, until a bit differs from it. */
  literal(probabilities: Uint16Array, base: number, guess: number | undefined): number {
    let node = 1;
    for (let shift = 7; shift >= 0; shift--) {
      const hint = guess === undefined ? 0 : 1 + ((guess >> shift) & 1);
      const bit = this.bit(probabilities, base + (hint << 8) + node);
      if (bit + 1 !== hint) guess = undefined;
      node = 2 * node + bit;
    }
    return node - 256;
  }

  length(probabilities: Uint16Array): number {
    if (!this.bit(probabilities, 0)) return 2 + this.tree(probabilities, 8, 3);
    if (!this.bit(probabilities, 1)) return 10 + this.tree(probabilities, 16, 3);
    return 18 + this.tree(probabilities, 24, 8);
  }

  #refill(): void {
    this.#range <<= 8;
    this.#code = (this.#code << 8) | this.#input.charCodeAt(this.#at++);
  }
}

/** @internal `input` has a byte in each character, as `atob` gives them. */
export function decompress(input: string, length: number): Uint8Array<ArrayBuffer> {
  const [decoder, output] = [new RangeDecoder(input), new Uint8Array(length)];
  const [kinds, literals, lengths, repeatLengths] = [
    model(72),
    model(1536),
    model(280),
    model(280),
  ];
  const [slots, nearBits, lowBits] = [model(256), model(128), model(16)];
  /** The last four distances, less 1, from the latest. */
  const recent = new Int32Array(4);
  /** What the last few packets were. Below 7, the last was a literal. */
  let state = 0;
  const chooses = (question: number) => decoder.bit(kinds, 12 * question + state) === 1;

  function promote(place: number, latest: number): void {
    for (; place > 0; place--) recent[place] = recent[place - 1] ?? 0;
    recent[0] = latest;
  }

  function distance(count: number): number {
    const slot = decoder.tree(slots, 64 * Math.min(count - 2, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const least = (2 + (slot & 1)) << bits;
    if (slot < 14) return least + decoder.reversed(nearBits, least - slot, bits);
    return least + 16 * decoder.direct(bits - 4) + decoder.reversed(lowBits, 0, 4);
  }

  for (let at = 0; at < length;) {
    let count = 0;
    if (!chooses(0)) {
      const context = at > 0 ? (output[at - 1] ?? 0) >> 7 : 0;
      const guess = state < 7 ? undefined : output[at - 1 - (recent[0] ?? 0)];
      output[at++] = decoder.literal(literals, 768 * context, guess);
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
    } else if (!chooses(1)) {
      count = decoder.length(lengths);
      promote(3, distance(count));
      state = state < 7 ? 7 : 10;
    } else {
      const place = !chooses(2) ? 0 : !chooses(3) ? 1 : !chooses(4) ? 2 : 3;
      count = place === 0 && !chooses(5) ? 1 : decoder.length(repeatLengths);
      promote(place, recent[place] ?? 0);
      state = state >= 7 ? 11 : count === 1 ? 9 : 8;
    }
    for (const back = 1 + (recent[0] ?? 0); count > 0; count--, at++) {
      output[at] = output[at - back] ?? 0;
    }
  }
  return output;
}
