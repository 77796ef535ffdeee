/** A picture whose pixels `fill` sets, row by row, to values of `pixelOf`. The rest are clear. */
export function bitmapOf(width: number, height: number, fill: (pixels: Uint32Array) => void) {
  const image = new ImageData(width, height);
  fill(new Uint32Array(image.data.buffer));
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
