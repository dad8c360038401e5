/** The single file that works from disk: whether this page is one, and how to get one. See docs/shipping.md. */

const FILE_NAME = "driftlens-offline.html";
const COURSE_ID = "driftlens-course";

/** The single file as it was before the app changed the page, from which it makes copies of itself. */
const pristine = document.querySelector('meta[name="driftlens-single-file"]')
  ? document.documentElement.cloneNode(true)
  : undefined;

function offlineAddress(): string | undefined {
  return document.querySelector<HTMLMetaElement>('meta[name="driftlens-offline"]')?.content;
}

/** Whether this page is the single file. Its address then means nothing to anyone else, so it shares codes. */
export function isSingleFile(): boolean {
  return pristine !== undefined;
}

/** Whether {@link downloadOffline} has a file to give. A page from `cargo xtask serve` has none. */
export function offersOffline(): boolean {
  return isSingleFile() || offlineAddress() !== undefined;
}

/** The text of the course file that was put inside this single file, if any. */
export function bundledCourse(): string | undefined {
  const course: unknown = JSON.parse(document.getElementById(COURSE_ID)?.textContent ?? "null");
  return typeof course === "string" ? course : undefined;
}

/** Saves the single file, with the text of a course file inside if one is given. Rejects with a reason for the user. */
export async function downloadOffline(course?: string): Promise<void> {
  const html = pristine instanceof Element ? `<!doctype html>\n${pristine.outerHTML}` : await fetchSingleFile();
  const slot = new RegExp(`(<script id="${COURSE_ID}" type="application/json">)[^<]*`);
  if (!slot.test(html)) throw new Error("the site sent something other than the offline file");
  // With no `<` in it, the text cannot end its element.
  const json = JSON.stringify(course ?? null).replaceAll("<", "\\u003c");
  const file = new Blob([html.replace(slot, (_, start: string) => start + json)], { type: "text/html" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: FILE_NAME });
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, 60_000);
}

async function fetchSingleFile(): Promise<string> {
  const address = offlineAddress();
  if (address === undefined) throw new Error("this site was built without the offline file");
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`the site answered ${response.status} for ${address}`);
  return response.text();
}
