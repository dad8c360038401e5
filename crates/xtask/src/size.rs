//! The page's download size, against its budget.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};
use walkdir::WalkDir;

use crate::dist::{SINGLE_FILE, TARBALL};

const EMBED_SCRIPT: &str = "embed.js";
/// The most that the embed script may weigh after gzip. Every page of a host's site loads it.
const EMBED_BUDGET_BYTES: usize = 5000;

/// What all files of the page should weigh at most after gzip. They weigh more.
const BUDGET_KB: usize = 1000;
/// Where the check fails, so that the page grows no further. Lower it as the page shrinks, down to the budget.
const CEILING_KB: usize = 1600;

/// Prints the gzipped size of each file in `folder`, and fails if the page or the embed script has grown too large.
pub fn check(folder: &Path) -> Result<()> {
    let mut total = 0;
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry.context("the page is not built; run `cargo xtask test build`")?;
        if entry.file_type().is_file() {
            let bytes = gzipped_size(&fs::read(entry.path())?)?;
            println!("{:>6} KB  {}", bytes.div_ceil(1000), entry.path().strip_prefix(folder)?.display());
            match entry.file_name().to_str() {
                Some(SINGLE_FILE | TARBALL) => {}
                Some(EMBED_SCRIPT) => ensure!(
                    bytes < EMBED_BUDGET_BYTES,
                    "{EMBED_SCRIPT} is {bytes} bytes gzipped; the budget is {EMBED_BUDGET_BYTES}"
                ),
                _ => total += bytes,
            }
        }
    }
    let total = total.div_ceil(1000);
    println!("The page is {total} KB gzipped; the budget is {BUDGET_KB} KB.");
    if total > BUDGET_KB {
        println!("warning: the page is {} KB over its budget", total - BUDGET_KB);
    }
    ensure!(total <= CEILING_KB, "the page has grown past its ceiling of {CEILING_KB} KB");
    Ok(())
}

fn gzipped_size(bytes: &[u8]) -> Result<usize> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    Ok(encoder.finish()?.len())
}
