//! Gives the engine its stack. A flag in `.cargo/config.toml` would be lost to anyone who sets `RUSTFLAGS`.

/// The linker's default of 1 MiB is too small for the deepest nesting and jq recursion that the engine allows.
const STACK_BYTES: usize = 8 * 1024 * 1024;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|architecture| architecture == "wasm32") {
        println!("cargo::rustc-link-arg-bins=-zstack-size={STACK_BYTES}");
    }
}
