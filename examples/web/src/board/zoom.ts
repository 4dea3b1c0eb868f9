// Pinch, pan and wheel. The result maps the board's measure to pixels.
import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent } from "d3-zoom";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Geometry, Point } from "./geometry";

const MARGIN_PX = 14;
/** A finger that moves less than this has tapped. */
const TAP_PX = 8;
/** Of a cell and of an inch: the size that a finger can work with, and the largest. */
const WORKABLE_PX = { cell: 30, inch: 6 };
const MOST_ZOOM = 6;

export function useZoom({ width, height, isTable }: Geometry) {
  const frame = useRef<HTMLDivElement>(null);
  const [view, setView] = useState(zoomIdentity);
  const behaviour = useMemo(
    () =>
      zoom<HTMLDivElement, unknown>()
        .clickDistance(TAP_PX)
        .on("zoom", ({ transform }: D3ZoomEvent<HTMLDivElement, unknown>) => setView(transform)),
    [],
  );
  const workable = isTable ? WORKABLE_PX.inch : WORKABLE_PX.cell;
  const surface = () => select(frame.current as HTMLDivElement);
  const size = () => ({ x: frame.current?.clientWidth ?? 0, y: frame.current?.clientHeight ?? 0 });

  function fit() {
    const { x, y } = size();
    const whole = Math.min((x - 2 * MARGIN_PX) / width, (y - 2 * MARGIN_PX) / height);
    if (!(whole > 0)) return;
    const slack = Math.max(width, height) / 2;
    behaviour.scaleExtent([whole, Math.max(whole, workable) * MOST_ZOOM]).translateExtent([
      [-slack, -slack],
      [width + slack, height + slack],
    ]);
    const centred = zoomIdentity.translate((x - whole * width) / 2, (y - whole * height) / 2);
    behaviour.transform(surface(), centred.scale(whole));
  }

  /** Zooms in about a point, which stays under the finger, unless it is too near the edge. */
  function bringUp({ x, y }: Point) {
    const now = zoomTransform(frame.current as HTMLDivElement);
    const [left, top] = now.apply([x, y]);
    const room = size();
    const edge = Math.min(left, top, room.x - left, room.y - top);
    if (now.k < workable) behaviour.scaleTo(surface(), workable, [left, top]);
    if (edge < (isTable ? MARGIN_PX : 1.5 * workable)) behaviour.translateTo(surface(), x, y);
  }

  useLayoutEffect(() => {
    surface().call(behaviour).on("dblclick.zoom", null);
    // The height changes whenever a phone's keyboard comes up.
    let fittedTo = NaN;
    const watcher = new ResizeObserver(() => {
      if (size().x !== fittedTo) fit();
      fittedTo = size().x;
    });
    watcher.observe(frame.current as HTMLDivElement);
    return () => watcher.disconnect();
  }, [width, height]);

  return {
    frame,
    view,
    fit,
    bringUp,
    zoomBy: (times: number) => behaviour.scaleBy(surface(), times),
  };
}
