/** What wasm-bindgen writes for crates/wasm/src/bin/api.rs. web/shipping/package.js supplies it. */
declare module "driftlens:bindings" {
  export interface Api {
    evaluate: (scenario: unknown) => unknown;
    sort: (pastes: unknown, corrections?: unknown) => unknown;
  }
  /** Bindings for one new instance. */
  export default function create(): Api & { initSync(options: { module: WebAssembly.Module }): unknown };
}
