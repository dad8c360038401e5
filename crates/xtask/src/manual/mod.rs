//! Builds the site's manual from README.md and `docs/`.

mod layout;
mod markdown;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};

use self::markdown::Page;
use crate::shell::{self, Shell};

/// The manual's folder in the site.
pub const FOLDER: &str = "manual";

/// What web/bundle.js makes of `web/manual`, and the site's icon.
const ASSETS: [&str; 3] = ["target/page/manual.css", "target/page/manual.js", "web/icon.svg"];

/// `cargo xtask manual`. Trunk runs it after each build, and it then writes into the folder that trunk is filling.
pub fn run(shell: &mut Shell, arguments: &[String]) -> Result<()> {
    shell::expect_no_arguments(arguments)?;
    let site =
        env::var_os("TRUNK_STAGING_DIR").context("the manual is built with the page: run `cargo xtask build`")?;
    let folder = Path::new(&site).join(FOLDER);
    fs::create_dir_all(&folder)?;

    let pages = read_pages(shell.root())?;
    for page in &pages {
        fs::write(folder.join(&page.address), layout::document(page, &pages))?;
    }
    let images = pages.iter().flat_map(|page| &page.images).map(String::as_str);
    for file in images.chain(ASSETS).map(|file| shell.root().join(file)) {
        let copy = folder.join(file.file_name().unwrap_or_default());
        fs::copy(&file, copy).with_context(|| format!("cannot copy {}", file.display()))?;
    }
    Ok(())
}

/// The README, and then the pages in the order of its table. That table comes last, so a page's last link counts.
fn read_pages(root: &Path) -> Result<Vec<Page>> {
    let read = |source: &str| -> Result<Page> {
        let text = fs::read_to_string(root.join(source)).with_context(|| format!("cannot read {source}"))?;
        Ok(markdown::render(source, &text))
    };
    let front = read("README.md")?;
    let mut pages = Vec::new();
    for entry in fs::read_dir(root.join("docs"))? {
        let name = PathBuf::from(entry?.file_name());
        if name.extension().is_some_and(|extension| extension == "md") {
            pages.push(read(&format!("docs/{}", name.display()))?);
        }
    }
    pages.sort_by_key(|page| {
        let position = front.links.iter().rposition(|link| link.file == page.source && link.anchor.is_none());
        (position.unwrap_or(usize::MAX), page.source.clone())
    });
    pages.insert(0, front);
    Ok(pages)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn broken_links(root: &Path, pages: &[Page]) -> Vec<String> {
        let mut broken = Vec::new();
        for page in pages {
            for link in &page.links {
                let resolves = match (&link.anchor, pages.iter().find(|target| target.source == link.file)) {
                    (Some(anchor), Some(target)) => target.headings.iter().any(|heading| heading.id == *anchor),
                    _ => root.join(&link.file).exists(),
                };
                if !resolves {
                    broken.push(format!("{}: {}#{}", page.source, link.file, link.anchor.as_deref().unwrap_or("")));
                }
            }
        }
        broken
    }

    fn root() -> PathBuf {
        Shell::new().unwrap().root().to_owned()
    }

    #[test]
    fn every_link_and_anchor_resolves() {
        assert_eq!(broken_links(&root(), &read_pages(&root()).unwrap()), [""; 0]);
    }

    #[test]
    fn a_missing_page_anchor_or_image_is_found() {
        let text = "# A\n[1](#a) [2](#b) [3](gone.md) [4](../LICENSE) ![5](gone.png) [6](https://example.com/gone.md)";
        let broken = broken_links(&root(), &[markdown::render("docs/a.md", text)]);
        assert_eq!(broken, ["docs/a.md: docs/a.md#b", "docs/a.md: docs/gone.md#", "docs/a.md: docs/gone.png#"]);
    }

    #[test]
    fn the_readme_leads_to_every_page() {
        let pages = read_pages(&root()).unwrap();
        for page in &pages[1..] {
            assert!(pages[0].links.iter().any(|link| link.file == page.source), "no link to {}", page.source);
        }
    }
}
