// As much of WebAssembly's binary format as shrinking a module takes.
import { Buffer } from "node:buffer";

export const [CUSTOM_SECTION, EXPORT_SECTION, CODE_SECTION] = [0, 7, 10];
const HEADER_BYTES = 8;

/** Reads from the front of some bytes. */
export function reader(bytes) {
  let at = 0;
  const number = () => {
    let value = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      more = bytes[at] >= 0x80;
      value |= (bytes[at++] & 0x7f) << shift;
    }
    return value;
  };
  const sized = () => {
    const length = number();
    return bytes.subarray(at, (at += length));
  };
  return { number, sized, list: (item) => Array.from({ length: number() }, item), isDone: () => at >= bytes.length };
}

export const number = (value) => Buffer.from(value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...number(value >>> 7)]);
export const join = (...parts) => Buffer.concat(parts);
export const sized = (bytes) => join(number(bytes.length), bytes);
export const text = (string) => sized(Buffer.from(string));
export const list = (items) => join(number(items.length), Buffer.concat(items));

/** A module's sections, each with its id and its content. */
export function sections(module) {
  const [read, all] = [reader(module.subarray(HEADER_BYTES)), []];
  while (!read.isDone()) all.push({ id: read.number(), content: read.sized() });
  return all;
}

/** The module with these sections in the place of its own. */
export function withSections(module, all) {
  return join(module.subarray(0, HEADER_BYTES), ...all.map(({ id, content }) => join(number(id), sized(content))));
}
