/** The text of a block as its author wrote it. */

/** Docusaurus ends its lines with `<br>`, and Chroma can put line numbers among them. */
function written(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.matches("button, .ln, .linenos")) return "";
  return node.localName === "br" ? "\n" : Array.from(node.childNodes, written).join("");
}

/** An element's text, without the indentation and the empty lines that the HTML around it adds. */
export function textOf(element: Element): string {
  const lines = written(element.querySelector("code") ?? element.querySelector("pre") ?? element)
    .replace(/^\s*\n/, "")
    .trimEnd()
    .split("\n");
  const indentation = lines.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least),
    Infinity,
  );
  return lines.map((line) => `${line.slice(indentation)}\n`).join("");
}
