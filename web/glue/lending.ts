/** An embed borrows its compiled WebAssembly from an earlier one on the page. web/embed/lending.ts pairs them up. */

/** The app's and the engine's. */
export type Modules = [WebAssembly.Module, WebAssembly.Module];

/** How long to wait for a lender, which may have left the page meanwhile. */
const PATIENCE_MS = 15_000;

const message = (value?: string): string => JSON.stringify({ driftlens: "engine", value });

/** Calls back with the port, if any, of each such message from the host. */
function onHostMessage(value: string, callback: (port: MessagePort | undefined) => void): void {
  addEventListener("message", ({ source, data, ports }) => {
    if (source === parent && data === message(value)) callback(ports[0]);
  });
}

function areModules(data: unknown): data is Modules {
  return Array.isArray(data) && data.length === 2 && data.every((item) => item instanceof WebAssembly.Module);
}

/** Nothing, if this embed is the first or the loan fails. */
function borrow(): Promise<Modules | undefined> {
  return new Promise((resolve) => {
    const giveUp = () => {
      resolve(undefined);
    };
    setTimeout(giveUp, PATIENCE_MS);
    onHostMessage("compile", giveUp);
    onHostMessage("borrow", (port) => {
      if (!port) return;
      port.onmessageerror = giveUp;
      port.onmessage = ({ data }) => {
        resolve(areModules(data) ? data : undefined);
      };
    });
    parent.postMessage(message(), "*");
  });
}

/** The modules, borrowed or else compiled here. Later embeds can borrow them in turn. */
export function shareModules(compile: () => Promise<Modules>): Promise<Modules> {
  const modules = borrow().then((borrowed) => borrowed ?? compile());
  onHostMessage("lend", (port) => {
    modules.then((own) => port?.postMessage(own)).catch(() => port?.postMessage(null));
  });
  return modules;
}
