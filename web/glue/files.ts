/** A file's text: UTF-8, or UTF-16 as PowerShell writes it. Rejects anything else. */
export async function readText(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8 or UTF-16 text");
  }
}

/** As YAML tells them apart: by the byte order mark, or else by the zero byte of the first character. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || second === 0) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  return "utf-8";
}

/** The text of a file on the page's own site. Any other origin is refused before a request is made. */
export async function fetchText(address: string, maxBytes: number): Promise<string> {
  const url = new URL(address, location.href);
  if (url.origin !== location.origin || !url.protocol.startsWith("http")) {
    throw new Error("it is not on this site, and Driftlens contacts no other. Download the file and open that");
  }
  const response = await fetch(url, { mode: "same-origin", cache: "no-cache" });
  if (!response.ok) throw new Error(`the site answered ${response.status}`);
  const file = await response.blob();
  if (file.size > maxBytes) throw new Error(`the limit is ${maxBytes >> 20} MiB`);
  return readText(file);
}

/** Has the browser save a text as a file. */
export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}
