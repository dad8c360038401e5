// The whole playground as one HTML file. web/glue/inlined.ts and offline.ts read what this writes.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

import { addToHead, find, policy } from "./html.js";

/** The worker's `main` replaces this handler. An error in it reaches the page as the worker's error event. */
const START_WORKER = "\nonmessage = (event) => wasm_bindgen.initSync({ module: event.data });\n";

const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

function packed(part, bytes) {
  const text = gzipSync(bytes, { level: 9 }).toString("base64");
  return `<script id="driftlens-${part}" type="application/gzip">${text}</script>`;
}

/** esbuild writes no closing tag into its output. A comment's opening would hide the real one from the HTML parser. */
function inlineScript(code) {
  return code.replaceAll("<!--", "\\x3C!--");
}

/** A page from disk cannot import a module, so the app becomes a classic script. */
async function classicApp(module) {
  const { outputFiles } = await build({
    entryPoints: [module],
    bundle: true,
    minify: true,
    write: false,
    globalName: "driftlensApp",
    define: { "import.meta.url": "undefined" },
  });
  return outputFiles[0].text;
}

/** The single file, from the site's page and the folder that holds its parts. */
export async function singleFile(page, folder) {
  const path = (pattern) => join(folder, find(page, pattern));
  const styles = readFileSync(path(/<link rel="stylesheet" href="([^"]+)"/), "utf8");
  const icon = readFileSync(path(/<link rel="icon" href="([^"]+)"/), "base64");
  const app = await classicApp(path(/<meta name="driftlens-app" content="([^"]+)"/));
  const scripts = [app, readFileSync(path(/<script src="([^"]*glue[^"]*)"/), "utf8")].map(inlineScript);
  const head = [
    policy({
      "script-src": `${scripts.map(hash).join(" ")} 'wasm-unsafe-eval'`,
      "style-src": hash(styles),
      "img-src": "data:",
      "worker-src": "blob:",
    }),
    '<meta name="driftlens-single-file">',
    `<link rel="icon" href="data:image/svg+xml;base64,${icon}">`,
    `<style>${styles}</style>`,
  ];
  // The glue comes last: it starts the app, and keeps a copy of all that was parsed before it.
  const body = [
    '<script id="driftlens-course" type="application/json">null</script>',
    packed("app-wasm", readFileSync(path(/data-wasm="([^"]+)"/))),
    packed("worker-wasm", readFileSync(join(folder, "worker_bg.wasm"))),
    packed("worker-script", readFileSync(join(folder, "worker.js"), "utf8") + START_WORKER),
    ...scripts.map((script) => `<script>${script}</script>`),
  ];
  const bare = page.replaceAll(
    /\s*(<link [^>]*>|<script [^>]*><\/script>|<meta name="driftlens-[^>]*>|<!--.*-->|<template>[^]*<\/template>)/g,
    "",
  );
  return addToHead(
    bare.replace("</body>", () => `${body.join("\n")}\n</body>`),
    ...head,
  );
}
