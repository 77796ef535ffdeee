// Puts a WebAssembly module back together from the streams that `native/glue/src/streams.rs` sorted
// its bytes into, by the same walk.

const [OTHER, HEADER, OPCODE, GET, SET] = [0, 1, 2, 3, 4];
const [CONSTANT, WIDE, OFFSET, BRANCH, CALL] = [5, 6, 7, 8, 9];
const CODE_SECTION = 10;

/** @internal `streams` holds them one after another, each from its place in `starts`. */
export function merge(streams: Uint8Array, starts: readonly number[]): Uint8Array<ArrayBuffer> {
  const [module, cursors] = [new Uint8Array(streams.length), Int32Array.from(starts)];
  const locals = Uint8Array.from({ length: 256 }, (_, local) => local);
  const recent = locals.slice();
  let at = 0;

  function byte(stream: number): number {
    const cursor = cursors[stream] ?? 0;
    let value = streams[cursor] ?? 0;
    cursors[stream] = cursor + 1;
    if (stream === GET || stream === SET) {
      let rank = value;
      for (value = recent[rank] ?? 0; rank > 0; rank--) recent[rank] = recent[rank - 1] ?? 0;
      recent[0] = value;
    }
    return (module[at++] = value);
  }

  function number(stream: number): number {
    const low = byte(stream);
    return low < 0x80 ? low : (low & 0x7f) | (number(stream) << 7);
  }

  function repeat(read: (stream: number) => number, stream: number, count: number): void {
    while (count-- > 0) read(stream);
  }

  function address(): void {
    number(OPCODE);
    number(OFFSET);
  }

  function vectorInstruction(code: number): void {
    if (code <= 11 || (code >= 84 && code <= 93)) address();
    if (code === 12 || code === 13) repeat(byte, WIDE, 16);
    if ((code >= 21 && code <= 34) || (code >= 84 && code <= 91)) byte(OPCODE);
  }

  function instruction(code: number): void {
    if (code === 0x20) number(GET);
    else if (code === 0x21 || code === 0x22) number(SET);
    else if (code === 0x41) number(CONSTANT);
    else if (code >= 0x28 && code <= 0x3e) address();
    else if (code === 0x0c || code === 0x0d) number(BRANCH);
    else if (code === 0x0e) repeat(number, BRANCH, number(BRANCH) + 1);
    else if (code === 0x10 || code === 0xd2) number(CALL);
    else if (code === 0x11) repeat(number, CALL, 2);
    else if (code === 0x1c) repeat(number, OPCODE, 2);
    else if (code === 0x42) number(WIDE);
    else if (code === 0x43 || code === 0x44) repeat(byte, WIDE, code === 0x43 ? 4 : 8);
    else if (code === 0xfd) vectorInstruction(number(OPCODE));
    else if (code === 0xfc) {
      const kind = number(OPCODE);
      if (kind >= 8) repeat(number, OPCODE, kind <= 14 && kind % 2 === 0 ? 2 : 1);
    } else if ((code >= 0x02 && code <= 0x04) || (code >= 0x23 && code <= 0x26)) number(OPCODE);
    else if (code === 0x3f || code === 0x40 || code === 0xd0) number(OPCODE);
  }

  repeat(byte, OTHER, 8);
  while (at < module.length) {
    const [section, size] = [number(OTHER), number(OTHER)];
    if (section !== CODE_SECTION) repeat(byte, OTHER, size);
    for (let left = section === CODE_SECTION ? number(OTHER) : 0; left > 0; left--) {
      const end = number(HEADER) + at;
      repeat(number, HEADER, 2 * number(HEADER));
      recent.set(locals);
      while (at < end) instruction(byte(OPCODE));
    }
  }
  return module;
}
