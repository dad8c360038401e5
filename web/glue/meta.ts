/** The `<meta>` element by which index.html tells where a part of the build is. */
export function meta(name: string): HTMLMetaElement {
  const element = document.querySelector<HTMLMetaElement>(`meta[name="${name}"]`);
  if (!element) throw new Error(`the page has no <meta name="${name}">`);
  return element;
}
