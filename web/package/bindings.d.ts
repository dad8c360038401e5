/** What wasm-bindgen writes for crates/wasm/src/bin/api.rs. web/shipping/package.js supplies it. */
declare module "driftlens:bindings" {
  /** Bindings for one new instance. */
  export default function create(): {
    initSync(options: { module: WebAssembly.Module }): unknown;
    evaluate(scenario: unknown): unknown;
  };
}
