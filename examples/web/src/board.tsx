// The library's drawing of the board, made tappable. The lists do the same for a keyboard.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Chip, Scroller } from "./controls";
import type { Selection } from "./selection";

export function Board(props: {
  svg: string;
  size: { width: number; height: number };
  selection: Selection;
  onUnit: (name: string) => void;
  onPlace: (place: string) => void;
}) {
  const { units, targets, place } = props.selection;
  const holder = useRef<HTMLDivElement>(null);
  const [zoomed, setZoomed] = useState(false);

  useLayoutEffect(() => {
    // The library escapes every name in the drawing.
    const drawing = new DOMParser().parseFromString(props.svg, "text/html").querySelector("svg");
    if (!drawing) return;
    for (const part of drawing.querySelectorAll<SVGElement>("[data-unit], [data-place]")) {
      const { unit = "", place: cell } = part.dataset;
      part.classList.toggle("picked", units.includes(unit) || (!!place && cell === place));
      part.classList.toggle("target", targets.includes(unit));
    }
    holder.current?.replaceChildren(drawing);
  }, [props.svg, units, targets, place]);

  /** A table has no cells, so a tap is measured against its outline, the second rectangle. */
  function inchesAt({ clientX, clientY }: MouseEvent) {
    if (holder.current?.querySelector("[data-place]")) return undefined;
    const table = holder.current?.querySelectorAll("svg > rect")[1]?.getBoundingClientRect();
    if (!table) return undefined;
    const east = (clientX - table.left) / table.width;
    const south = (clientY - table.top) / table.height;
    if (Math.min(east, south) < 0 || Math.max(east, south) > 1) return undefined;
    return [east * props.size.width, south * props.size.height]
      .map((at) => Math.round(at * 4) / 4)
      .join();
  }

  function tap(event: MouseEvent) {
    // A label or a wall may lie over the cell.
    const under = document.elementsFromPoint(event.clientX, event.clientY);
    const find = (name: string) =>
      under.map((part) => part.closest(`[${name}]`)?.getAttribute(name)).find(Boolean);
    const unit = find("data-unit");
    const tapped = find("data-place") ?? inchesAt(event);
    if (unit) props.onUnit(unit);
    else if (tapped) props.onPlace(tapped);
  }

  return (
    <>
      <Scroller label="Board" class="board">
        <div ref={holder} class={zoomed ? "zoomed" : ""} onClick={tap} />
      </Scroller>
      <Chip on={zoomed} onClick={() => setZoomed(!zoomed)}>
        Zoom
      </Chip>
    </>
  );
}
