/** The page's whole URL. */
export function address(): string {
  return location.href;
}

/** Puts a fragment into the address bar, as an entry that Back returns from. It causes no `hashchange`. */
export function pushFragment(fragment: string): void {
  const url = Object.assign(new URL(location.href), { hash: fragment });
  try {
    if (url.href !== location.href) history.pushState(null, "", url);
  } catch {
    // Safari limits how often a page may do this. The page still shows the right thing.
  }
}
