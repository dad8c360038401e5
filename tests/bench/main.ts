/** The page's half of `cargo xtask bench`. Takes two scenario files, the file for its figures, and the parts to run. */
import { readFileSync, writeFileSync } from "node:fs";

import { coldLoad } from "./cold-load.ts";
import { type Figure, type Scenario, close } from "./session.ts";
import { keystrokes, paste } from "./typing.ts";
import { verdict } from "./verdict.ts";

const [largeFile = "", pairsFile = "", figuresFile = "", ...parts] = process.argv.slice(2);
const read = (file: string): Scenario => JSON.parse(readFileSync(file, "utf8")) as Scenario;

try {
  const figures: Figure[] = [];
  if (parts.includes("keystrokes")) figures.push(...(await keystrokes(read(largeFile))));
  if (parts.includes("paste")) figures.push(...(await paste(read(largeFile))));
  if (parts.includes("verdict")) figures.push(...(await verdict(read(pairsFile))));
  if (parts.includes("load")) figures.push(...(await coldLoad()));
  writeFileSync(figuresFile, JSON.stringify(figures));
} finally {
  await close();
}
