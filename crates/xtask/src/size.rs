//! The page's download size, against its budgets.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};
use walkdir::WalkDir;

use crate::dist::{SINGLE_FILE, TARBALL};
use crate::manual;

const EMBED_SCRIPT: &str = "embed.js";

/// Some of the site's files together, gzipped.
pub struct Total {
    pub what: &'static str,
    pub bytes: usize,
    /// What they must stay under.
    pub budget: usize,
}

/// Each file in `folder` that the playground loads, with its gzipped size.
pub fn files(folder: &Path) -> Result<Vec<(String, usize)>> {
    let mut files = Vec::new();
    let is_counted = |name: &OsStr| ![SINGLE_FILE, TARBALL, manual::FOLDER].map(OsStr::new).contains(&name);
    for entry in
        WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|entry| is_counted(entry.file_name()))
    {
        let entry = entry.context("the page is not built; run `cargo xtask test build`")?;
        let name = entry.path().strip_prefix(folder)?.display().to_string();
        if entry.file_type().is_file() {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
            encoder.write_all(&fs::read(entry.path())?)?;
            files.push((name, encoder.finish()?.len()));
        }
    }
    Ok(files)
}

/// What has a budget. The editors work before any WebAssembly has come.
pub fn totals(files: &[(String, usize)]) -> [Total; 3] {
    let total = |what, budget, counts: &dyn Fn(&str) -> bool| Total {
        what,
        budget,
        bytes: files.iter().filter(|(name, _)| counts(name)).map(|(_, bytes)| bytes).sum(),
    };
    [
        total("Download, gzip: all but the WebAssembly", 200_000, &|name| {
            name != EMBED_SCRIPT && !name.ends_with(".wasm")
        }),
        total("Download, gzip: everything", 2_900_000, &|_| true),
        total("Download, gzip: the embed script", 5_000, &|name| name == EMBED_SCRIPT),
    ]
}

/// Prints the sizes, and fails if one is past its budget.
pub fn check(folder: &Path) -> Result<()> {
    let files = files(folder)?;
    for (name, bytes) in &files {
        println!("{bytes:>9}  {name}");
    }
    judge(&totals(&files))
}

fn judge(totals: &[Total]) -> Result<()> {
    for Total { what, bytes, budget } in totals {
        println!("{bytes:>9}  {what}; the budget is {budget}");
        ensure!(bytes < budget, "{what} is {bytes} bytes, and must stay under {budget}");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(script: usize, wasm: usize, embed: usize) -> bool {
        let files = [("glue.js", script), ("worker_bg.wasm", wasm), (EMBED_SCRIPT, embed)];
        judge(&totals(&files.map(|(name, bytes)| (name.to_owned(), bytes)))).is_ok()
    }

    #[test]
    fn each_budget_fails_the_check() {
        assert!(passes(199_000, 2_690_000, 4_000));
        assert!(!passes(200_000, 0, 0) && !passes(0, 2_900_000, 0) && !passes(0, 0, 5_000));
    }
}
