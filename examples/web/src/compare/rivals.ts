// What the rules in force can be compared with: themselves, with one thing turned on or off.
import type { Ruleset } from "umpire-wargames";
import { layersOf } from "../rules/screen";
import { inForce, layerName, withLayer, withoutLayer } from "../store/in-force";

export const AS_THEY_ARE = "The rules in force";

export function rivalsOf({ id, variants }: Ruleset) {
  const { on } = inForce(id);
  return layersOf(id, variants).map((layer) => {
    const isOn = on.includes(layer);
    return {
      layer,
      isOn,
      name: `${isOn ? "Without" : "With"} ${layerName(layer)}`,
      layers: (isOn ? withoutLayer : withLayer)(on, layer),
    };
  });
}
