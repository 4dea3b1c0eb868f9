// A user's strict TypeScript, which is checked and never run.
import { load, type Ruling } from "umpire-wargames";

const tucker = (await load()).rules("tucker");
export const ruling: Ruling = tucker.resolve("fire", { range: 7 }, { dice: [3, 5] });
export const plain: Ruling = tucker.resolve("fire");
export const page: string = tucker.odds("fire", {}, { format: "html" }).text;
export const turn: number = tucker.newGame("hedgerow").show({ side: "French" }).turn;
// @ts-expect-error A report has no outcomes.
export const none: unknown = tucker.odds("fire", {}, { format: "csv" }).outcomes;
// @ts-expect-error There is no such option.
tucker.resolve("fire", {}, { dise: [3] });
