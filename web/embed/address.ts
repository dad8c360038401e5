/** The address of an embed. crates/model/src/embed.rs and link.rs read it. */

const script = document.currentScript as HTMLScriptElement | null;

/** Past this many characters a text goes by message, well before any browser's limit on a URL. */
export const MAX_TEXT_IN_ADDRESS = 100_000;

/** What the script's own tag says, such as `data-readonly`. */
export function pageOption(name: string): string | undefined {
  return script?.dataset[name];
}

/** The playground: where the page says it is, or else the folder that this script came from. */
function playground(): URL {
  const given = pageOption("playground");
  return given ? new URL(given, location.href) : new URL("index.html", script?.src);
}

/** The embed that shows a code block's text, or with an empty text waits for one. */
export function address(text: string, theme: string, option: (name: string) => string | undefined): URL {
  const url = playground();
  const query = new URLSearchParams({ embed: "", lending: "", theme });
  for (const name of ["panels", "readonly"]) {
    const value = option(name);
    if (value !== undefined) query.set(name, value);
  }
  url.search = query.toString();
  const view = encodeURIComponent(option("view") ?? "");
  if (text) {
    const bytes = new TextEncoder().encode(text);
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    url.hash = `v=1&view=${view}&bytes=${bytes.length}&text=${base64}`;
  } else if (view) {
    url.hash = `view=${view}`;
  }
  return url;
}
