// A canvas under a title and figures, which is painted again when its painter or camera changes.

import { effect, type ReadonlySignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Camera } from "./camera";
import { type Pointing, watchGestures } from "./gestures";
import { paint, type Painter } from "./pen";

interface Props {
  title: string;
  legend?: { from: string; to: string; colors: string[] };
  figures: Record<string, string>;
  /** What a screen reader says of the canvas. */
  label: string;
  camera: Camera;
  painter: ReadonlySignal<Painter>;
  pointing: Pointing;
  children?: ComponentChildren;
}

export function Pane(props: Props) {
  const { title, legend, camera, painter, pointing } = props;
  const ref = useRef<HTMLCanvasElement>(null);

  useLayoutEffect(() => {
    const canvas = ref.current;
    if (!canvas) return;
    const measure = () => {
      camera.size.value = { width: canvas.clientWidth || 1, height: canvas.clientHeight || 1 };
    };
    const resizing = new ResizeObserver(measure);
    resizing.observe(canvas);
    measure();
    let frame = 0;
    let draw: () => void;
    const stopPainting = effect(() => {
      draw = paint.bind(null, canvas, camera.view.value, devicePixelRatio, painter.value);
      frame ||= requestAnimationFrame(() => {
        frame = 0;
        draw();
      });
    });
    const stopWatching = watchGestures(canvas, camera, pointing);
    return () => {
      resizing.disconnect();
      stopPainting();
      stopWatching();
    };
  }, [camera, painter, pointing]);

  return (
    <section class="pane" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {legend && (
          <p class="legend">
            {legend.from}
            <i style={{ background: `linear-gradient(to right, ${legend.colors.join()})` }} />
            {legend.to}
          </p>
        )}
        <dl>
          {Object.entries(props.figures).map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </header>
      <canvas ref={ref} tabIndex={0} role="application" aria-label={props.label} />
      {props.children}
    </section>
  );
}

export function Banner({ isError, children }: { isError?: boolean; children: ComponentChildren }) {
  return (
    <p class={isError ? "banner error" : "banner"} role="status">
      {children}
    </p>
  );
}
