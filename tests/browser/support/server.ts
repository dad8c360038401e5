import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

import sirv from "sirv";

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "worker-src 'self'",
  "frame-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const SUB_PATH = "/tools/driftlens/";

export interface Site {
  url: string;
  close(): void;
}

/** Serves `dist/` on a free local port, from a sub-path and under a strict content security policy. */
export async function serve(): Promise<Site> {
  if (!existsSync("dist/index.html")) throw new Error("There is no built page in dist/. Run `trunk build` first.");
  const files = sirv("dist", { dev: true });
  const server = createServer((request, response) => {
    response.setHeader("Content-Security-Policy", POLICY);
    if (request.url?.startsWith(SUB_PATH)) {
      request.url = request.url.slice(SUB_PATH.length - 1);
      files(request, response);
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`,
    close() {
      server.close().closeAllConnections();
    },
  };
}
