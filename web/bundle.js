// Bundles the TypeScript and the CSS into target/page, where index.html picks them up. Trunk runs this first.
import { readFileSync } from "node:fs";

import { build } from "esbuild";
import { parse } from "yaml";

// The first of VIEWS in build.rs.
const { title, rules, live } = parse(readFileSync("web/examples/hpa-and-sidecar.yaml", "utf8"));

const common = { bundle: true, minify: true, target: "es2022", logLevel: "warning" };

await Promise.all([
  build({
    ...common,
    entryPoints: ["web/glue/index.ts"],
    outfile: "target/page/glue.js",
    globalName: "driftlensGlue",
    define: { OPENING: JSON.stringify({ title, rules, live }) },
    loader: { ".css": "text" },
  }),
  build({ ...common, entryPoints: ["web/glue/ahead.ts"], outfile: "target/page/ahead.js" }),
  build({ ...common, entryPoints: ["web/styles/index.css"], outfile: "target/page/page.css" }),
  build({ ...common, entryPoints: ["web/embed/index.ts"], outfile: "target/page/embed.js" }),
  build({ ...common, entryPoints: ["web/manual/manual.css", "web/manual/manual.ts"], outdir: "target/page" }),
]);
