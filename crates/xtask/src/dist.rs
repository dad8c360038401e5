//! Makes all that is shipped: the site, the single file and the npm package.

use std::fs;

use anyhow::Result;

use crate::page::{self, DIST};
use crate::setup::{self, WASM_TARGET};
use crate::shell::{self, Shell, announce};

/// The playground as one file, in [`DIST`].
pub const SINGLE_FILE: &str = "driftlens-offline.html";
/// The packed npm package, in [`DIST`].
pub const TARBALL: &str = concat!("driftlens-", env!("CARGO_PKG_VERSION"), ".tgz");

/// Where the npm package is laid out.
const PACKAGE: &str = "target/package";

/// `cargo xtask dist`.
pub fn run(shell: &mut Shell, arguments: &[String]) -> Result<()> {
    shell::expect_no_arguments(arguments)?;
    setup::release_tools(shell)?;
    build(shell)?;
    announce(&format!("Made the site in {DIST}/, with {SINGLE_FILE} and {TARBALL} in it"));
    Ok(())
}

/// Builds everything for release into [`DIST`].
pub fn build(shell: &Shell) -> Result<()> {
    page::build_release(shell)?;
    shell.run("node web/shipping/site.js")?;
    package(shell)
}

/// The engine is compiled already, for the worker, and is only linked again.
fn package(shell: &Shell) -> Result<()> {
    let folder = shell.root().join(PACKAGE);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let cargo = format!("cargo build --locked --package driftlens-wasm --bin api --profile web --target {WASM_TARGET}");
    shell::run(&mut page::with_build_id(shell, &cargo)?)?;
    let wasm = shell.target_folder().join(WASM_TARGET).join("web").join("api.wasm");
    let bindgen = format!("wasm-bindgen --target no-modules --no-typescript --out-dir {PACKAGE}");
    shell::run(shell.command(&bindgen).arg(wasm))?;
    page::shrink(shell, &folder.join("api_bg.wasm"))?;
    fs::rename(folder.join("api_bg.wasm"), folder.join("engine.wasm"))?;
    let types = "cargo run --locked --package driftlens-model --features typescript --example typescript";
    shell.run(&format!("{types} {PACKAGE}/model.d.ts"))?;
    shell.run(concat!("node web/shipping/package.js ", env!("CARGO_PKG_VERSION")))?;
    shell.run(&format!("npm pack --loglevel warn ./{PACKAGE} --pack-destination {DIST}"))
}
