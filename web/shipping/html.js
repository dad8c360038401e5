// Small edits to the page that trunk wrote. Each fails where the page is not as expected.

/** The first group of the pattern's match. */
export function find(html, pattern) {
  const match = pattern.exec(html);
  if (!match) throw new Error(`the built index.html has nothing like ${pattern}`);
  return match[1];
}

/** Puts elements right after the character set, before anything that a policy should cover. */
export function addToHead(html, ...elements) {
  const charset = find(html, /(<meta charset[^>]*>)/);
  return html.replace(charset, () => [charset, ...elements].join("\n    "));
}

/** A content security policy that allows these sources and nothing else. */
export function policy(allowed) {
  const directives = { "default-src": "'none'", ...allowed, "base-uri": "'none'", "form-action": "'none'" };
  const text = Object.entries(directives).map((directive) => directive.join(" "));
  return `<meta http-equiv="Content-Security-Policy" content="${text.join("; ")}">`;
}
