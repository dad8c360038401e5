/** What wasm-bindgen writes for crates/command. `cargo xtask dist` supplies it. */
declare module "driftlens-command" {
  export function initSync(options: { module: WebAssembly.Module }): unknown;
  export function run(words: string[]): number;
}
