// What each of the three entry points exports beside its loaders.
export { UmpireError, type Formatted, type LongWork, type Reply } from "./call.js";
export type { Game, OrderOptions, View } from "./game.js";
export type { Progress } from "./module.js";
export type * from "./replies.js";
export type * from "./requests.js";
export type { Rules } from "./rules.js";
export type { LoadOptions, Umpire } from "./umpire.js";
