// The entry for Node, whose fetch() reads no files.

import { readFile } from "node:fs/promises";

import { locateWith } from "./module.js";

locateWith(readFile);

export * from "./beckon.js";
