//! The checks of `cargo xtask test` and `cargo xtask ci`, the quickest first.

use std::time::Instant;

use anyhow::{Context, Result, bail};

use crate::shell::{self, Shell, announce};
use crate::{dist, format, install, page, setup, size};

/// Makes sure that something is installed. It is quick and silent when it is.
type Need = fn(&mut Shell) -> Result<()>;

struct Check {
    name: &'static str,
    needs: &'static [Need],
    run: fn(&Shell) -> Result<()>,
}

/// These need only Rust, Node and Chromium.
const TEST_CHECKS: &[Check] = &[
    Check { name: "format", needs: &[setup::rust, setup::linters], run: format::check },
    Check { name: "lint", needs: &[setup::npm_packages], run: |shell| shell.run("npm run lint") },
    Check { name: "typecheck", needs: &[setup::npm_packages], run: |shell| shell.run("npm run typecheck") },
    Check { name: "clippy", needs: &[setup::rust, setup::linters], run: clippy },
    Check { name: "rust", needs: &[setup::rust], run: |shell| shell.run("cargo test --locked --workspace") },
    Check { name: "build", needs: &[setup::release_tools], run: dist::build },
    Check { name: "size", needs: &[], run: |shell| size::check(&shell.root().join(page::DIST)) },
    Check { name: "browser", needs: &[has_chromium, setup::npm_packages], run: browser },
];

/// These need more: Go or micromamba, Git, Python with venv, and Firefox. The last three test what `build` has made.
const CI_CHECKS: &[Check] = &[
    Check {
        name: "workflows",
        needs: &[setup::actionlint],
        run: |shell| shell.run("actionlint .github/workflows/pages.yml .github/workflows/release.yml"),
    },
    Check { name: "install", needs: &[setup::rust, install::pre_commit], run: install::check },
    Check {
        name: "mkdocs",
        needs: &[has_chromium, setup::npm_packages, setup::mkdocs],
        run: |shell| playwright(shell, "mkdocs"),
    },
    Check {
        name: "hugo",
        needs: &[has_chromium, setup::npm_packages, setup::hugo],
        run: |shell| playwright(shell, "hugo"),
    },
    Check {
        name: "firefox",
        needs: &[has_chromium, has_firefox, setup::npm_packages],
        run: |shell| playwright(shell, "firefox"),
    },
];

/// Installing and building a site with it takes minutes, so it runs only when it is named.
const DOCUSAURUS: Check = Check {
    name: "docusaurus",
    needs: &[has_chromium, setup::npm_packages, setup::docusaurus],
    run: |shell| playwright(shell, "docusaurus"),
};

/// `cargo xtask test [CHECK...]`.
pub fn test(shell: &mut Shell, wanted: &[String]) -> Result<()> {
    run(shell, &select(TEST_CHECKS, wanted)?)
}

/// `cargo xtask ci [CHECK...]`.
pub fn ci(shell: &mut Shell, wanted: &[String]) -> Result<()> {
    let others: Vec<String> = wanted.iter().filter(|name| *name != DOCUSAURUS.name).cloned().collect();
    let mut checks = if others.is_empty() && !wanted.is_empty() { Vec::new() } else { select(CI_CHECKS, &others)? };
    if others.len() < wanted.len() {
        checks.push(&DOCUSAURUS);
    }
    run(shell, &checks)
}

/// The checks' names, for a message.
pub fn names() -> String {
    let list = |checks: &[Check]| checks.iter().map(|check| check.name).collect::<Vec<_>>().join(", ");
    format!(
        "Checks of `test`: {}\nChecks of `ci`: {}; only by name: {}",
        list(TEST_CHECKS),
        list(CI_CHECKS),
        DOCUSAURUS.name
    )
}

/// Stops at the first check that fails.
fn run(shell: &mut Shell, checks: &[&Check]) -> Result<()> {
    // Whatever is missing shows now, not after minutes of compiling. The browsers come last in the lists.
    for need in checks.iter().rev().flat_map(|check| check.needs) {
        need(shell)?;
    }
    let mut times = Vec::new();
    for check in checks {
        announce(&format!("Check: {}", check.name));
        let start = Instant::now();
        (check.run)(shell).with_context(|| format!("the check `{}` failed", check.name))?;
        times.push(format!("{} ({} s)", check.name, start.elapsed().as_secs()));
    }
    announce(&format!("Passed: {}", times.join(", ")));
    Ok(())
}

/// The named checks in the order of the list, or all of them.
fn select(checks: &'static [Check], wanted: &[String]) -> Result<Vec<&'static Check>> {
    if let Some(unknown) = wanted.iter().find(|name| checks.iter().all(|check| check.name != *name)) {
        bail!("there is no check `{unknown}` here\n{}", names());
    }
    Ok(checks.iter().filter(|check| wanted.is_empty() || wanted.iter().any(|name| name == check.name)).collect())
}

/// The page is linted for the browser alone, which spares a native pass over Leptos.
fn clippy(shell: &Shell) -> Result<()> {
    let native = "--workspace --exclude driftlens-web --all-features";
    let browser = format!("--package driftlens-web --package driftlens-wasm --target {}", setup::WASM_TARGET);
    shell.run(&format!("cargo clippy --locked --all-targets {native} -- -D warnings"))?;
    shell.run(&format!("cargo clippy --locked --all-targets {browser} -- -D warnings"))
}

fn has_chromium(shell: &mut Shell) -> Result<()> {
    setup::CHROMIUM.find(shell).map(drop)
}

fn has_firefox(shell: &mut Shell) -> Result<()> {
    setup::FIREFOX.find(shell).map(drop)
}

/// A test compares the npm package with the command, and its time must not go into compiling that.
fn browser(shell: &Shell) -> Result<()> {
    shell.run("cargo build --locked --package driftlens-cli")?;
    playwright(shell, "chromium")
}

/// Runs one of the projects in playwright.config.ts.
fn playwright(shell: &Shell, project: &str) -> Result<()> {
    let mut command = shell.command(&format!("npx playwright test --project {project}"));
    for browser in [setup::CHROMIUM, setup::FIREFOX] {
        if let Ok(program) = browser.find(shell) {
            command.env(browser.variable, program);
        }
    }
    shell::run(&mut command)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn selected(wanted: &[&str]) -> Result<Vec<&'static str>> {
        let wanted: Vec<_> = wanted.iter().map(ToString::to_string).collect();
        Ok(select(TEST_CHECKS, &wanted)?.iter().map(|check| check.name).collect())
    }

    #[test]
    fn no_name_selects_every_check() {
        assert_eq!(selected(&[]).unwrap().len(), TEST_CHECKS.len());
    }

    #[test]
    fn the_page_is_built_before_it_is_tested() {
        assert_eq!(selected(&["browser", "build"]).unwrap(), ["build", "browser"]);
    }

    #[test]
    fn a_misspelt_check_is_refused_rather_than_passed() {
        assert!(selected(&["clipy"]).unwrap_err().to_string().contains("there is no check `clipy`"));
    }
}
