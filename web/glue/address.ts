/** The browser's history. An entry's state has the id of the scenario that was edited there. */

/** The page's whole URL. */
export function address(): string {
  return location.href;
}

/** The id of the current entry's scenario. An entry that a link has made has none yet. */
export function scenarioOfEntry(): string | undefined {
  return (history.state as { scenario?: string } | null)?.scenario;
}

export function setScenarioOfEntry(scenario: string): void {
  if (scenario === scenarioOfEntry()) return;
  tryWriting(() => {
    history.replaceState({ scenario }, "");
  });
}

/** Adds an entry that Back returns from. It causes no `popstate`. */
export function pushEntry(fragment: string, scenario: string | undefined): void {
  const url = Object.assign(new URL(location.href), { hash: fragment });
  if (url.href === location.href && scenario === scenarioOfEntry()) return;
  tryWriting(() => {
    history.pushState({ scenario }, "", url);
  });
}

function tryWriting(write: () => void): void {
  try {
    write();
  } catch {
    // Safari limits how often a page may do this. The page still shows the right thing.
  }
}
