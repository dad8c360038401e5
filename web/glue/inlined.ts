/** The parts of the build that the single file carries inside it. web/shipping/single-file.js puts them there. */

/** The bytes of a part, which is kept gzipped and in base64. */
export async function inlined(part: "app-wasm" | "worker-script" | "worker-wasm"): Promise<ArrayBuffer> {
  const text = atob(document.getElementById(`driftlens-${part}`)?.textContent ?? "");
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
