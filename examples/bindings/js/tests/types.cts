// The same, through `require`.
import { loadSync } from "umpire-wargames";

export const verdict: string = loadSync().rules("tucker").resolve("move unit=infantry").verdict;
