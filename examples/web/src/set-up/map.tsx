// The board of a set-up. A tool is picked, and each tap on the board uses it.
import { useMemo } from "preact/hooks";
import type { Board, Unit } from "umpire-wargames";
import { BoardView, type Tap } from "../board/board";
import { FacingControl } from "../board/facing";
import { distance, geometryOf, type Geometry } from "../board/geometry";
import { Chip, Chips, Input, Scroller, Tabs } from "../parts/controls";
import { Form } from "../parts/form";
import { toast } from "../parts/toast";
import { toggled } from "../parts/values";
import { title, words } from "../parts/words";
import { draft } from "../store/store";
import { unused } from "../store/things";
import type { Editing } from "./armies";
import type { Scenario } from "./scenario";

const TOOLS = ["Units", "Terrain", "Goals", "Size"] as const;
const LEVELS = ["1", "2", "3"];
const LARGEST = { table: 1000, grid: 99 };

interface Tool {
  tool: (typeof TOOLS)[number];
  unit: number;
  /** A kind of terrain, or a level. */
  brush: string;
  /** The kind and side of a site, or else an objective. */
  site?: [string, string];
  /** The first of two taps. */
  corner?: string;
}

export function blankBoard(kind: Editing["rules"]["board"]): Board {
  if (kind === "table") return { width: 48, height: 36 };
  return { width: 10, height: 10, ...(kind === "hexes" && { stagger: "even-low" }) };
}

/** The second side starts by facing the first. */
function placeUnit({ units, sides }: Scenario, index: number, at: string) {
  const unit = units[index];
  if (unit)
    Object.assign(unit, {
      at,
      facing: unit.facing ?? (unit.side === sides[1] ? "south" : "north"),
    });
}

function contains(geometry: Geometry, block: string, place: string) {
  const point = geometry.centre(place);
  const [from, to = from] = block.split(":").map(geometry.centre);
  const isBetween = (axis: "x" | "y") =>
    !!point &&
    !!from &&
    !!to &&
    Math.abs(2 * point[axis] - from[axis] - to[axis]) <= Math.abs(from[axis] - to[axis]) + 2;
  return geometry.isTable
    ? isBetween("x") && isBetween("y")
    : geometry.cellsOf(block).includes(place);
}

function paint(
  { alter, rules, scenario }: Editing,
  geometry: Geometry,
  { brush, corner }: Tool,
  place: string,
) {
  const kind = rules.terrain.find(({ name }) => name === brush);
  const layer = (board?: Board) => (board ? (board[kind ? "terrain" : "levels"] ??= {}) : {});
  const set = (change: (blocks: string[]) => string[], removes?: string) =>
    alter(({ board }) => {
      layer(board)[brush] = change(layer(board)[brush] ?? []);
      if (!layer(board)[brush]?.length) delete layer(board)[brush];
    }, removes);
  if (!geometry.isTable && !kind?.edge)
    return void set((blocks) => toggled(blocks.flatMap(geometry.cellsOf), place));

  const under =
    geometry.isTable &&
    layer(scenario.board)[brush]?.findLast((block) => contains(geometry, block, place));
  if (!corner && under)
    return void set((blocks) => toggled(blocks, under), `an area of ${words(brush)}`);
  if (!corner) return place;
  const [a, b] = [corner, place].map(geometry.centre);
  if (!a || !b || corner === place) return undefined;
  if (geometry.isTable)
    set((blocks) => [
      ...blocks,
      `${Math.min(a.x, b.x)},${Math.min(a.y, b.y)}:${Math.max(a.x, b.x)},${Math.max(a.y, b.y)}`,
    ]);
  else if (distance(a, b) > 1.01) toast("Tap two cells that share a side");
  else
    set((pairs) =>
      toggled(
        pairs,
        pairs.includes(`${place}/${corner}`) ? `${place}/${corner}` : `${corner}/${place}`,
      ),
    );
  return undefined;
}

function markGoal({ alter, scenario }: Editing, geometry: Geometry, { site }: Tool, at: string) {
  const old = scenario.objectives?.find((objective) => contains(geometry, objective.at ?? "", at));
  if (site)
    return alter(({ board }) => {
      const [kind, side] = site;
      const others = board?.sites?.filter((other) => other.at !== at) ?? [];
      if (board)
        board.sites =
          others.length < (board.sites?.length ?? 0) ? others : [...others, { kind, side, at }];
    });
  alter((file) => {
    const others = file.objectives?.filter(({ name }) => name !== old?.name) ?? [];
    const name = unused(
      "Objective",
      others.map((other) => other.name),
    );
    const reach = geometry.isTable ? { within: 2 } : {};
    file.objectives = old ? others : [...others, { name, points: 1, at, ...reach }];
  }, old?.name);
}

function Goals({
  scenario,
  rules,
  alter,
  tool,
  edit,
}: Editing & { tool: Tool; edit: (part: Partial<Tool>) => void }) {
  const set = (index: number, part: object) =>
    alter(({ objectives }) => Object.assign(objectives?.[index] ?? {}, part));
  return (
    <>
      <Chips label="What to mark">
        <Chip on={!tool.site} onClick={() => edit({ site: undefined })}>
          Objective
        </Chip>
        {rules.sites.flatMap((kind) =>
          scenario.sides.map((side) => (
            <Chip
              on={String(tool.site) === String([kind, side])}
              onClick={() => edit({ site: [kind, side] })}
            >
              {side} {words(kind)}
            </Chip>
          )),
        )}
      </Chips>
      {scenario.objectives?.map(({ name, points = 1 }, index) => (
        <div class="row">
          <Input
            aria-label="Name of the objective"
            value={name}
            onChange={(text) => set(index, { name: text })}
          />
          <Input
            aria-label={`Points for ${name}`}
            inputMode="numeric"
            class="short"
            value={String(points)}
            onChange={(text) => set(index, { points: Number(text) || 0 })}
          />
          <small>points</small>
        </div>
      ))}
    </>
  );
}

function Size({ scenario, rules, alter }: Editing) {
  const [unit, max] = rules.board === "table" ? ["inches", LARGEST.table] : ["cells", LARGEST.grid];
  const size = (name: string) => ({
    name,
    type: "count",
    help: "",
    unit,
    min: 1,
    max,
    required: true,
  });
  const [typed, setTyped] = draft<{ width?: string; height?: string }>("board-size", {});
  const { width, height } = scenario.board ?? {};
  function resize(values: Record<string, string>) {
    const isGood = (name: string) => Number(values[name]) >= 1 && Number(values[name]) <= max;
    setTyped({
      width: isGood("width") ? undefined : (values.width ?? ""),
      height: isGood("height") ? undefined : (values.height ?? ""),
    });
    for (const name of ["width", "height"].filter(isGood))
      alter(({ board }) => Object.assign(board ?? {}, { [name]: Number(values[name]) }));
  }
  const takeAway = (file: Scenario) => {
    file.board = undefined;
    for (const placed of [...file.units, ...(file.objectives ?? [])])
      Object.assign(placed, { at: undefined, facing: undefined, within: undefined });
  };
  return (
    <>
      <Form
        params={["width", "height"].map(size)}
        values={{ width: typed.width ?? String(width), height: typed.height ?? String(height) }}
        onChange={resize}
      />
      <button onClick={() => alter(takeAway, "the board")}>Play without a board</button>
    </>
  );
}

/** `fielded` are the units as a game would start them, which gives their sizes. */
export function useMap(editing: Editing, fielded: Unit[]) {
  const { setUpKey, scenario, rules, alter } = editing;
  const { board, units, sides } = scenario;
  const [tool, edit] = draft<Tool>(`tool/${setUpKey}`, {
    tool: "Units",
    unit: 0,
    brush: rules.terrain[0]?.name ?? "1",
  });
  const isDrawable =
    board &&
    [board.width, board.height].every(
      (size) =>
        parseFloat(String(size)) <= (rules.board === "table" ? LARGEST.table : LARGEST.grid),
    );
  const geometry = useMemo(
    () => (isDrawable ? geometryOf(rules.board, board) : undefined),
    [JSON.stringify(board)],
  );
  if (!board || !geometry) return undefined;
  const unit = units[tool.unit];

  const onTap = ({ units: [tapped], place }: Tap) => {
    if (tool.tool === "Units" && tapped && unit?.at && tapped !== unit.name)
      return edit({ unit: units.findIndex(({ name }) => name === tapped) });
    if (!place) return;
    if (tool.tool === "Terrain") edit({ corner: paint(editing, geometry, tool, place) });
    if (tool.tool === "Goals") markGoal(editing, geometry, tool, place);
    if (tool.tool !== "Units") return;
    alter((file) => placeUnit(file, tool.unit, place));
    const waiting = units.findIndex(({ at }, index) => !at && index !== tool.unit);
    if (waiting >= 0 && !unit?.at) edit({ unit: waiting });
  };

  const isEdge = rules.terrain.find(({ name }) => name === tool.brush)?.edge;
  const prompts = {
    Units: unit ? `Tap where ${unit.name} stands` : "Add some units under Armies",
    Terrain: geometry.isTable
      ? tool.corner
        ? "Tap the opposite corner"
        : "Tap two corners, or tap an area to remove it"
      : isEdge
        ? "Tap the cell on each side of it"
        : "Tap a cell to add it or take it away",
    Goals: "Tap a place to mark it or clear it",
    Size: "Set the size of the board",
  };
  const sized = units.map((each) => {
    const { width, depth } = fielded.find(({ name }) => name === each.name) ?? {};
    return { ...each, width, depth, arrives: undefined };
  });
  const spots = (scenario.objectives ?? []).map(({ name, at }) => ({ at, name: `⚑ ${name}` }));
  const brushes = [
    ...rules.terrain.map(({ name }) => [name, title(name)]),
    ...(geometry.isTable ? [] : LEVELS.map((level) => [level, `Level ${level}`])),
  ];
  return {
    prompt: prompts[tool.tool],
    board: (
      <BoardView
        field={{ geometry, board, kinds: rules.terrain, units: sized, sides, spots }}
        marks={{ targets: tool.tool === "Units" && unit ? [unit.name] : [] }}
        plan={{ at: tool.corner }}
        onTap={onTap}
      />
    ),
    tools: (
      <>
        <Tabs
          label="Tools"
          names={TOOLS}
          open={tool.tool}
          onOpen={(name) => edit({ tool: name, corner: undefined })}
        />
        <Scroller key={tool.tool} label={tool.tool} class="sheet">
          {tool.tool === "Units" && (
            <>
              {unit?.at && (
                <FacingControl
                  geometry={geometry}
                  now={undefined}
                  value={String(unit.facing ?? "north")}
                  onChange={(facing) =>
                    alter((file) => Object.assign(file.units[tool.unit] ?? {}, { facing }))
                  }
                />
              )}
              <Chips label="Unit to place">
                {units.map(({ name, at }, index) => (
                  <Chip on={index === tool.unit} onClick={() => edit({ unit: index })}>
                    {name} <small>{at ?? "not placed"}</small>
                  </Chip>
                ))}
              </Chips>
              {unit && (
                <label class="row">
                  Its place
                  <Input
                    key={tool.unit}
                    value={unit.at ?? ""}
                    onChange={(at) =>
                      alter((file) =>
                        Object.assign(file.units[tool.unit] ?? {}, { at: at || undefined }),
                      )
                    }
                  />
                </label>
              )}
            </>
          )}
          {tool.tool === "Terrain" && (
            <Chips label="Kind of terrain">
              {brushes.map(([brush = "", name]) => (
                <Chip on={brush === tool.brush} onClick={() => edit({ brush, corner: undefined })}>
                  {name}
                </Chip>
              ))}
            </Chips>
          )}
          {tool.tool === "Goals" && <Goals {...editing} tool={tool} edit={edit} />}
          {tool.tool === "Size" && <Size {...editing} />}
        </Scroller>
      </>
    ),
  };
}
