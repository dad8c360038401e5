/** A stopwatch inside the page. It watches only what a user could see. */

export interface Probe {
  /** Milliseconds from the last key or paste to the end of the task that shows its result, layout included. */
  nextResult(): Promise<number>;
  /** The same, to the last change of the verdict. Of a large input, that comes ahead of the result. */
  verdict: number;
  /** When an editor first stood in the page, and when erased lines first did, in milliseconds since navigation. */
  firsts: { editor?: number; result?: number };
  /** Milliseconds from the next key to the end of the frame after it, which shows its letter and needs no engine. */
  nextEcho(): Promise<number>;
  /** The main thread's tasks of over 50 ms. */
  longTasks: number[];
}

declare global {
  var probe: Probe;
}

/** Runs in the page before its own scripts. */
export function installProbe(): void {
  let inputAt = 0;
  let wasBusy = false;
  let verdict = "";
  let reportEcho: ((milliseconds: number) => void) | undefined;
  let report: ((milliseconds: number) => void) | undefined;
  window.probe = {
    nextResult: () =>
      new Promise((resolve, reject) => {
        report = resolve;
        setTimeout(reject, 60_000, new Error("the page showed no result within a minute"));
      }),
    verdict: NaN,
    firsts: {},
    nextEcho: () => new Promise((resolve) => (reportEcho = resolve)),
    longTasks: [],
  };
  for (const type of ["keydown", "paste"]) addEventListener(type, (event) => (inputAt = event.timeStamp), true);

  const afterTask = (then: (now: number) => void): void => {
    const finish = (): void => {
      document.body.getBoundingClientRect();
      then(performance.now());
    };
    void scheduler.postTask(finish, { priority: "user-blocking" });
  };
  addEventListener(
    "keydown",
    ({ timeStamp }) =>
      requestAnimationFrame(() => {
        afterTask((now) => reportEcho?.(now - timeStamp));
      }),
    true,
  );
  const inEditors = (selector: string): boolean =>
    [...document.querySelectorAll(".editor")].some((editor) => editor.shadowRoot?.querySelector(selector));

  new MutationObserver(() => {
    const isBusy = document.querySelector("body > main .view")?.getAttribute("aria-busy") !== "false";
    if (!probe.firsts.editor && inEditors(".cm-line")) afterTask((now) => (probe.firsts.editor ??= now));
    const shown = document.querySelector(".verdict")?.textContent ?? "";
    if (shown !== verdict) afterTask((now) => (probe.verdict = now - inputAt));
    verdict = shown;
    if (wasBusy && !isBusy) {
      afterTask((now) => {
        if (inEditors("del")) probe.firsts.result ??= now;
        report?.(now - inputAt);
      });
    }
    wasBusy = isBusy;
  }).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ["aria-busy"] });

  new PerformanceObserver((list) => {
    probe.longTasks.push(...list.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
}
