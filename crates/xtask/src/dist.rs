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
/// Where the command's bindings wait to be bundled.
const COMMAND_BINDINGS: &str = "target/command";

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
    command(shell)?;
    shell.run(concat!("node web/shipping/package.js ", env!("CARGO_PKG_VERSION")))?;
    shell.run(&format!("npm pack --loglevel warn ./{PACKAGE} --pack-destination {DIST}"))
}

/// Adds `npx driftlens` to the package. It is a module of its own, so that no browser downloads the commands.
fn command(shell: &Shell) -> Result<()> {
    shell.run(&format!("cargo build --locked --package driftlens-command --profile node --target {WASM_TARGET}"))?;
    let wasm = shell.target_folder().join(WASM_TARGET).join("node").join("command.wasm");
    let bindgen =
        format!("wasm-bindgen --target web --no-typescript --remove-name-section --out-dir {COMMAND_BINDINGS}");
    shell::run(shell.command(&bindgen).arg(wasm))?;
    fs::rename(
        shell.root().join(COMMAND_BINDINGS).join("command_bg.wasm"),
        shell.root().join(PACKAGE).join("command.wasm"),
    )?;
    let mut esbuild = shell.command("npx esbuild web/package/command/main.ts --bundle --platform=node --format=esm");
    esbuild.arg(format!("--alias:driftlens-command=./{COMMAND_BINDINGS}/command.js"));
    shell::run(esbuild.args(["--log-level=warning", &format!("--outfile={PACKAGE}/command.js")]))
}
