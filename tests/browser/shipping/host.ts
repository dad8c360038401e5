import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

import sirv from "sirv";

/** Someone else's site: a folder outside the checkout, served from another origin than the playground. */
export interface Host {
  folder: string;
  url: string;
  close(): void;
}

export async function startHost(): Promise<Host> {
  const folder = mkdtempSync(join(tmpdir(), "driftlens-host-"));
  const server = createServer(sirv(folder, { dev: true }));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    folder,
    url: `http://localhost:${(server.address() as AddressInfo).port}/`,
    close() {
      server.close().closeAllConnections();
      rmSync(folder, { recursive: true });
    },
  };
}
