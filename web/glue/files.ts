/** A file on the page's own site. Any other origin is refused before a request is made. */
export async function fetchFile(address: string): Promise<Blob> {
  const url = new URL(address, location.href);
  if (url.origin !== location.origin || !url.protocol.startsWith("http")) {
    throw new Error("it is not on this site, and Driftlens contacts no other. Download the file and open that");
  }
  const response = await fetch(url, { mode: "same-origin", cache: "no-cache" });
  if (!response.ok) throw new Error(`the site answered ${response.status}`);
  return response.blob();
}

/** UTF-8, or UTF-16 that starts with a byte order mark. Bytes that are no character become U+FFFD. */
export function readText(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      resolve(reader.result as string);
    };
    reader.onerror = () => {
      reject(reader.error ?? new Error("it cannot be read"));
    };
    reader.readAsText(file, "utf-8");
  });
}

/** Has the browser save a text as a file. */
export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}
