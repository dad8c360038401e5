/** Lets the embeds of a page share one compiled engine. web/glue/lending.ts is the other side. */

/** The frames that have asked for the engine and are still there, the earliest first, each with its playground. */
const frames = new Map<HTMLIFrameElement, string>();

/** Puts a frame in touch with the earliest one of the same playground, or tells it to compile the engine itself. */
export function arrangeLoan(frame: HTMLIFrameElement, url: URL, signal: AbortSignal): void {
  const tell = (target: HTMLIFrameElement, value: "compile" | "borrow" | "lend", ...ports: MessagePort[]) => {
    target.contentWindow?.postMessage(JSON.stringify({ driftlens: "engine", value }), url.origin, ports);
  };
  const playground = url.origin + url.pathname;
  frames.delete(frame);
  const lender = [...frames].find(([, other]) => other === playground)?.[0];
  frames.set(frame, playground);
  signal.addEventListener("abort", () => frames.delete(frame));
  if (lender) {
    // A compiled module cannot pass through a page of another origin, so the two get a line of their own.
    const { port1, port2 } = new MessageChannel();
    tell(lender, "lend", port1);
    tell(frame, "borrow", port2);
  } else {
    tell(frame, "compile");
  }
}
