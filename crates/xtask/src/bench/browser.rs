//! The page's figures. `tests/bench` takes them in Chromium.

use std::fs;

use anyhow::Result;

use super::figure::{Figure, Target};
use super::{Case, Folder, PAIRS, inputs};
use crate::shell::{self, Shell, announce};
use crate::{page, setup, size};

/// Builds the page for release, and measures it with this case as its large manifest.
pub fn measure(shell: &mut Shell, folder: &Folder, large: &Case) -> Result<Vec<Figure>> {
    let chromium = setup::chromium(shell)?;
    setup::page_tools(shell)?;
    page::build_release(shell)?;

    announce("Measuring the page");
    let (rules, manifest) = (fs::read_to_string(&large.rules)?, fs::read_to_string(&large.manifest)?);
    let large_file =
        folder.write("large.json", &inputs::scenario(&rules, &manifest, "", &inputs::strings(&manifest, 20)))?;
    let pairs_file = folder.write("pairs.json", &super::pairs_scenario(PAIRS))?;
    let results = folder.write("page.json", "")?;
    let mut command = shell.command("npm run --silent bench --");
    shell::run(command.args([&large_file, &pairs_file, &results]).env("CHROMIUM", chromium))?;

    let rows: Vec<(String, f64, String, Option<f64>)> = serde_json::from_str(&fs::read_to_string(results)?)?;
    let figure = |(what, value, unit, limit): (String, f64, String, Option<f64>)| {
        Figure::new(what.replace("LARGE", &large.name), value, &unit, limit.map_or(Target::None, Target::Under))
    };
    let size = |total: size::Total| {
        Figure::new(total.what, total.bytes as f64 / 1000.0, "KB", Target::Under(total.budget as f64 / 1000.0))
    };
    let sizes = size::totals(&size::files(&shell.root().join(page::DIST))?);
    Ok(rows.into_iter().map(figure).chain(sizes.into_iter().map(size)).collect())
}
