/** An embed's line to the page around it. crates/model/src/embed.rs has the messages. */

/** Calls back with each string that the parent window posts, and with the content's height now and on each change. */
export function listenToHost(onMessage: (json: string) => void, onHeight: (height: number) => void): void {
  document.documentElement.classList.add("embed");
  window.addEventListener("message", ({ source, data }) => {
    if (source === window.parent && typeof data === "string") onMessage(data);
  });
  const measure = () => {
    onHeight(Math.ceil(document.body.getBoundingClientRect().height));
  };
  new ResizeObserver(measure).observe(document.body);
  // A browser may hold observers back in a frame that is out of sight, and the host waits for the first height.
  measure();
}

export function postToHost(json: string): void {
  if (window.parent !== window) window.parent.postMessage(json, "*");
}
