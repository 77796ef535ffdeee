// Draws shapes that are placed on the plane and sized in cells.

import type { Point } from "gridtrail";
import type { View } from "./camera";

export type Painter = (pen: Pen) => void;

export class Pen {
  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly view: View,
  ) {
    context.lineCap = context.lineJoin = "round";
    context.textAlign = "center";
    context.textBaseline = "middle";
  }

  /** `cells`, or more if that would come to fewer than `pixels`. */
  atLeast(cells: number, pixels: number): number {
    return Math.max(cells, pixels / this.view.scale);
  }

  disc(center: Point, radius: number, color: string): void {
    const { x, y } = this.view.toPixel(center);
    this.context.beginPath();
    this.context.arc(x, y, radius * this.view.scale, 0, 2 * Math.PI);
    this.context.fillStyle = color;
    this.context.fill();
  }

  rectangle(corner: Point, width: number, height: number, color: string, radius = 0): void {
    const { x, y } = this.view.toPixel(corner);
    const { scale } = this.view;
    this.context.beginPath();
    this.context.roundRect(x, y, width * scale, height * scale, radius * scale);
    this.context.fillStyle = color;
    this.context.fill();
  }

  /** Draws each pixel as a square of `side` cells, with sharp edges unless it is too small to see. */
  bitmap(image: OffscreenCanvas, corner: Point, side: number): void {
    const [{ x, y }, pixels] = [this.view.toPixel(corner), side * this.view.scale];
    this.context.imageSmoothingEnabled = pixels < 1;
    this.context.drawImage(image, x, y, image.width * pixels, image.height * pixels);
  }

  /** Strokes a line through each list of points. */
  lines(lines: Point[][], width: number, color: string): void {
    const { context, view } = this;
    context.beginPath();
    for (const line of lines) {
      let last: Point | undefined;
      for (const point of line) {
        const pixel = view.toPixel(point);
        // Steps too short to see would make a long line slow.
        const isNear = last && Math.abs(pixel.x - last.x) + Math.abs(pixel.y - last.y) < 2;
        if (isNear && point !== line.at(-1)) continue;
        context[last ? "lineTo" : "moveTo"](pixel.x, pixel.y);
        last = pixel;
      }
    }
    context.lineWidth = width * view.scale;
    context.strokeStyle = color;
    context.stroke();
  }

  /** Rules lines between all the cells in view, if they are large enough to tell apart. */
  grid(color: string): void {
    const { context, view } = this;
    if (view.scale < 6) return;
    const first = view.toPixel({ x: Math.ceil(view.box.left), y: Math.ceil(view.box.top) });
    const { width, height } = view.size;
    context.fillStyle = color;
    for (let x = first.x; x < width; x += view.scale) context.fillRect(Math.round(x), 0, 1, height);
    for (let y = first.y; y < height; y += view.scale) context.fillRect(0, Math.round(y), width, 1);
  }

  text(text: string, center: Point, height: number, color: string): void {
    const { x, y } = this.view.toPixel(center);
    const pixels = height * this.view.scale;
    this.context.font = `650 ${pixels}px "Inter Variable", sans-serif`;
    this.context.fillStyle = color;
    this.context.fillText(text, x, y + pixels * 0.05);
  }

  /** A lettered disc that stays large enough to grab. */
  pin(center: Point, letter: string, color: string, paper: string): void {
    const radius = this.atLeast(this.view.scale < 34 ? 0.56 : 0.38, 7);
    this.disc(center, radius * 1.2, paper);
    this.disc(center, radius, color);
    this.text(letter, center, radius * 1.2, paper);
  }

  faded(opacity: number, draw: () => void): void {
    this.context.globalAlpha = opacity;
    draw();
    this.context.globalAlpha = 1;
  }
}

export function paint(canvas: HTMLCanvasElement, view: View, density: number, painter: Painter) {
  const width = Math.round(view.size.width * density);
  const height = Math.round(view.size.height * density);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  if (!context) return;
  context.reset();
  context.scale(density, density);
  painter(new Pen(context, view));
}
