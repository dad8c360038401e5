//! The page's figures. `tests/bench` takes them in Chromium.

use std::fs;

use anyhow::Result;

use super::figure::{Figure, Target};
use super::parts::{self, Parts};
use super::{Case, Folder, PAIRS, inputs};
use crate::shell::{self, Shell, announce};
use crate::{page, setup, size};

/// Builds the page for release, and measures it with this case as its large manifest.
pub fn measure(shell: &mut Shell, folder: &Folder, large: &Case, parts: &Parts) -> Result<Vec<Figure>> {
    let chromium = setup::CHROMIUM.find(shell)?;
    setup::release_tools(shell)?;
    page::build_release(shell)?;

    announce("Measuring the page");
    let rules = fs::read_to_string(&large.rules)?;
    let manifest = fs::read_to_string(&large.manifest)?;
    let large_scenario = inputs::scenario(&rules, &manifest, "", &inputs::strings(&manifest, 20));
    let results = folder.write("page.json", "")?;
    let mut command = shell.command("npm run --silent bench --");
    command.arg(folder.write("large.json", &large_scenario)?);
    command.arg(folder.write("pairs.json", &super::pairs_scenario(PAIRS))?);
    command.arg(&results).args(parts::OF_PAGE.into_iter().filter(|part| parts.has(part)));
    shell::run(command.env(setup::CHROMIUM.variable, chromium))?;

    let rows: Vec<(String, f64, String, Option<f64>)> = serde_json::from_str(&fs::read_to_string(results)?)?;
    let mut figures = Vec::new();
    for (what, value, unit, limit) in rows {
        let target = limit.map_or(Target::None, Target::Under);
        figures.push(Figure::new(what.replace("LARGE", &large.name), value, &unit, target));
    }
    if parts.has("size") {
        let kilobytes = |bytes: usize| bytes as f64 / 1000.0;
        for total in size::totals(&size::files(&shell.root().join(page::DIST))?) {
            figures.push(Figure::new(total.what, kilobytes(total.bytes), "KB", Target::Under(kilobytes(total.budget))));
        }
    }
    Ok(figures)
}
