/** A scenario's entry in the list of recent ones. It is a record of its own, so that listing reads no manifest. */
export interface About {
  id: string;
  /** What the user has called it, or nothing. */
  name: string;
  /** What the page calls it otherwise. */
  title: string;
  /** Milliseconds since 1970. */
  savedAt: number;
  /** Counts the saves, so that a tab can tell that another has saved. */
  revision: number;
}

export const ABOUT_PREFIX = "about:";
export const aboutKey = (id: string): string => ABOUT_PREFIX + id;
export const workKey = (id: string): string => `scenario:${id}`;

/** An id that no other tab comes up with. `randomUUID` is missing on plain HTTP. */
export function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("");
}
