// Where this tab is. Each tab has its own place, and a new one starts where the last one was.
import { dismiss } from "./parts/toast";
import { announce, read, write } from "./store/store";

export interface Place {
  screen: "home" | "ruling" | "game" | "rules" | "compare";
  ruleset: string;
  /** The key of the game or set-up that is open under Game. */
  game?: string;
  /** The key of the ruleset, variant or chart that is open under My rules. */
  editing?: string;
  /** The side to whose player the game is being shown. */
  shownTo?: string;
}

export let place: Place = { screen: "home", ruleset: "" };

function settle(to: Place) {
  place = to;
  // The history has older places too, and so must not be what a reload goes by.
  try {
    sessionStorage.setItem("umpire.place", JSON.stringify(to));
  } catch {
    // A browser that refuses storage reloads at the first screen.
  }
  write("place", to);
}

export function go(to: Partial<Place>) {
  const next = { ...place, ...to };
  if (JSON.stringify(next) === JSON.stringify(place)) return;
  if (next.screen !== place.screen) dismiss();
  history.pushState(next, "");
  settle(next);
}

function remembered() {
  try {
    return JSON.parse(sessionStorage.getItem("umpire.place") ?? "") as Place;
  } catch {
    return read<Place>("place");
  }
}

export function startPlace() {
  place = remembered() ?? place;
  history.replaceState(place, "");
  addEventListener("popstate", ({ state }) => {
    // Back must not take a player to what the umpire sees.
    if (place.shownTo !== undefined) history.pushState(place, "");
    else if (state) settle({ ...(state as Place), shownTo: undefined });
  });
  addEventListener("hashchange", announce);
}
