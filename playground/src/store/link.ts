// The text after a link's `#`: `v1.`, then JSON, compressed with zlib, in unpadded base64url.
// An error's message follows "This link" or the like.

import { strFromU8, strToU8, zlibSync } from "fflate";
import { figure } from "../ui/words";

const VERSION = 1;
const MOST_LINK_CHARACTERS = 1_000_000;
const MOST_JSON_MIB = 32;
const MOST_JSON_BYTES = MOST_JSON_MIB * 2 ** 20;

const tooLarge = () => new Error(`holds more than the limit of ${MOST_JSON_MIB} MiB`);

export function checkLength(text: string): string {
  if (text.length <= MOST_LINK_CHARACTERS) return text;
  throw new Error(`is longer than the limit of ${figure(MOST_LINK_CHARACTERS)} characters`);
}

export function encode(contents: object): string {
  const json = strToU8(JSON.stringify(contents));
  if (json.length > MOST_JSON_BYTES) throw tooLarge();
  const base64 = btoa(strFromU8(zlibSync(json, { level: 4 }), true));
  return checkLength(
    `v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`,
  );
}

export async function decode(text: string): Promise<unknown> {
  const [head = "", version] = /^v(\d{1,6})\./.exec(text) ?? [];
  if (version && Number(version) !== VERSION) {
    throw new Error(`has version ${version}, and this page reads only version ${VERSION}`);
  }
  let bytes = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      if ((bytes += chunk.length) > MOST_JSON_BYTES) throw tooLarge();
      output.enqueue(chunk);
    },
  });
  try {
    const base64 = text.slice(head.length).replaceAll("-", "+").replaceAll("_", "/");
    // Unlike fflate, the browser's inflater checks the checksum.
    const json = new Blob([strToU8(atob(base64), true)])
      .stream()
      .pipeThrough(new DecompressionStream("deflate"))
      .pipeThrough(limit);
    return await new Response(json).json();
  } catch {
    throw bytes > MOST_JSON_BYTES ? tooLarge() : new Error("is damaged or cut short");
  }
}
