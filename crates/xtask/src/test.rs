//! The checks of `cargo xtask test`, the quickest first.

use std::time::Instant;

use anyhow::{Context, Result, bail};

use crate::shell::{self, Shell, announce};
use crate::{dist, install, page, setup, size};

/// Makes sure that something is installed. It is quick and silent when it is.
type Need = fn(&mut Shell) -> Result<()>;

struct Check {
    name: &'static str,
    needs: &'static [Need],
    run: fn(&Shell) -> Result<()>,
}

const CHECKS: &[Check] = &[
    Check { name: "format", needs: &[setup::rust, setup::linters], run: |shell| shell.run("cargo fmt --all --check") },
    Check { name: "lint", needs: &[setup::npm_packages], run: |shell| shell.run("npm run lint") },
    Check { name: "typecheck", needs: &[setup::npm_packages], run: |shell| shell.run("npm run typecheck") },
    Check {
        name: "workflows",
        needs: &[setup::actionlint],
        run: |shell| shell.run("actionlint .github/workflows/pages.yml"),
    },
    Check { name: "clippy", needs: &[setup::rust, setup::linters], run: clippy },
    Check { name: "rust", needs: &[setup::rust], run: |shell| shell.run("cargo test --locked --workspace") },
    Check { name: "install", needs: &[setup::rust], run: install::check },
    Check { name: "build", needs: &[setup::page_tools], run: dist::build },
    Check { name: "browser", needs: &[setup::npm_packages, setup::mkdocs], run: browser },
    Check { name: "size", needs: &[], run: |shell| size::check(&shell.root().join(page::DIST)) },
];

/// The checks' names, for a message.
pub fn names() -> String {
    CHECKS.iter().map(|check| check.name).collect::<Vec<_>>().join(", ")
}

/// Runs the named checks, or all of them, and stops at the first that fails.
pub fn run(shell: &mut Shell, wanted: &[String]) -> Result<()> {
    let checks = select(wanted)?;
    // Whatever is missing shows now, not after minutes of compiling.
    if checks.iter().any(|check| check.name == "browser") {
        setup::chromium(shell)?;
    }
    checks.iter().flat_map(|check| check.needs).try_for_each(|need| need(shell))?;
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

fn select(wanted: &[String]) -> Result<Vec<&'static Check>> {
    if let Some(unknown) = wanted.iter().find(|name| CHECKS.iter().all(|check| check.name != *name)) {
        bail!("there is no check `{unknown}`; the checks are {}", names());
    }
    Ok(CHECKS.iter().filter(|check| wanted.is_empty() || wanted.iter().any(|name| name == check.name)).collect())
}

/// The page is linted for the browser alone, which spares a native pass over Leptos.
fn clippy(shell: &Shell) -> Result<()> {
    let native = "--workspace --exclude driftlens-web --all-features";
    let browser = format!("--package driftlens-web --package driftlens-wasm --target {}", setup::WASM_TARGET);
    shell.run(&format!("cargo clippy --locked --all-targets {native} -- -D warnings"))?;
    shell.run(&format!("cargo clippy --locked --all-targets {browser} -- -D warnings"))
}

fn browser(shell: &Shell) -> Result<()> {
    shell::run(shell.command("npm run test:browser").env("CHROMIUM", setup::chromium(shell)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn selected(wanted: &[&str]) -> Result<Vec<&'static str>> {
        let wanted: Vec<_> = wanted.iter().map(ToString::to_string).collect();
        Ok(select(&wanted)?.iter().map(|check| check.name).collect())
    }

    #[test]
    fn no_name_selects_every_check() {
        assert_eq!(selected(&[]).unwrap().len(), CHECKS.len());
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
