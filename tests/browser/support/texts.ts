/** Inputs for the tests. */
import { deflateSync } from "node:zlib";

export const DEPLOYMENT = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
spec:
  replicas: 3
  template:
    spec:
      containers:
        - name: api
          image: acme/api:1.0
`;

/** An Application whose one entry is for every kind. The text ends with its last rule, so a test can type on. */
export function application(lists: Record<string, string[]>): string {
  const head = ["apiVersion: argoproj.io/v1alpha1", "kind: Application", "metadata: {name: test}", "spec:"];
  const entry = ["  ignoreDifferences:", "    - group: '*'", "      kind: '*'"];
  const rules = Object.entries(lists).flatMap(([list, items]) => [
    `      ${list}:`,
    ...items.map((item) => `        - ${item}`),
  ]);
  return [...head, ...entry, ...rules].join("\n");
}

/** A CustomResourceDefinition of at least this many bytes. */
export function largeCrd(bytes: number): string {
  let text = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: widgets.example.com
spec:
  group: example.com
  preserveUnknownFields: false
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          properties:
`;
  for (let field = 0; text.length < bytes; field++) {
    text += `            field${field}:
              description: What the widget does with setting number ${field}.
              type: string
`;
  }
  return text;
}

export const SECRET =
  "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {first: hunter2, again: hunter2}\n";

/** A course of one step, which `/spec/replicas` passes. */
export const COURSE = JSON.stringify({
  version: 1,
  id: "lab",
  title: "Our own lab",
  steps: [
    {
      id: "first",
      title: "<b>Scale</b>",
      task: "Erase `<img src=x>`, as [the manual](https://example.com/manual) says.",
      start: { live: DEPLOYMENT },
      goal: { strings: [{ text: "replicas: 3", expect: "erased" }] },
      solution: { rules: application({ jsonPointers: ["/spec/replicas"] }) },
    },
  ],
});

/** This many small ConfigMaps, as the documents of one text. */
export function configMaps(count: number, prefix = "map"): string {
  const one = (index: number) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${prefix}-${index}\n`;
  return Array.from({ length: count }, (_, index) => one(index)).join("---\n");
}

/** The fragment of a link to a scenario. */
export function linkTo(scenario: object): string {
  return `#v=1&scenario=${deflateSync(JSON.stringify(scenario)).toString("base64url")}`;
}
