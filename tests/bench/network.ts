/** Serves `dist/` gzipped over a slow link. The server does the slowing, since Chromium's own spares workers. */
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { type ServerResponse, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { gzipSync } from "node:zlib";

import type { Site } from "../browser/support/server.ts";

const BYTES_PER_MS = 10_000_000 / 8 / 1000;
const ROUND_TRIP_MS = 40;
const PACKET_BYTES = 1400;

const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** All responses share the link. Each waits one round trip, and the first two more, for TCP and TLS. */
export async function serveSlowly(): Promise<Site> {
  const names = readdirSync("dist").filter((name) => extname(name) in TYPES && !name.includes("offline"));
  const files = new Map(names.map((name) => [`/${name}`, gzipSync(readFileSync(`dist/${name}`), { level: 9 })]));
  const queue: { response: ServerResponse; rest: Buffer }[] = [];
  let freeAt = 0;
  let roundTrips = 3;

  const pump = setInterval(() => {
    while (freeAt <= performance.now()) {
      const next = queue.shift();
      if (!next) return;
      const packet = next.rest.subarray(0, PACKET_BYTES);
      next.response.write(packet);
      freeAt += packet.length / BYTES_PER_MS;
      if (packet.length < next.rest.length) queue.push({ ...next, rest: next.rest.subarray(PACKET_BYTES) });
      else next.response.end();
    }
  }, 2);

  const server = createServer((request, response) => {
    const path = request.url === "/" ? "/index.html" : (request.url ?? "");
    const rest = files.get(path);
    if (!rest) return void response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(path)], "Content-Encoding": "gzip" });
    setTimeout(() => {
      if (queue.length === 0) freeAt = Math.max(freeAt, performance.now());
      queue.push({ response, rest });
    }, roundTrips * ROUND_TRIP_MS);
    roundTrips = 1;
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close() {
      clearInterval(pump);
      server.close().closeAllConnections();
    },
  };
}
