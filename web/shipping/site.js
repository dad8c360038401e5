// Finishes the site that trunk built in dist/: gives it a policy, and its offline file.
import { readFileSync, writeFileSync } from "node:fs";

import { addToHead, policy } from "./html.js";
import { singleFile } from "./single-file.js";

const OFFLINE_FILE = "driftlens-offline.html";

// It is in the page because static hosts such as GitHub Pages send no headers of one's own.
const POLICY = policy({
  "script-src": "'self' 'wasm-unsafe-eval'",
  "style-src": "'self'",
  "img-src": "'self'",
  "connect-src": "'self'",
  "worker-src": "'self'",
});

const page = readFileSync("dist/index.html", "utf8");
writeFileSync(`dist/${OFFLINE_FILE}`, await singleFile(page, "dist"));
writeFileSync("dist/index.html", addToHead(page, POLICY, `<meta name="driftlens-offline" content="${OFFLINE_FILE}">`));
