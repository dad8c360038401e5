//! `cargo xtask bench`: measures speed, memory and size, and prints each figure beside its target.

mod browser;
mod command_line;
mod figure;
mod inputs;
mod parts;
mod process;
mod repository;
mod shapes;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use self::inputs::Sample;
use self::parts::Parts;
use crate::setup;
use crate::shell::Shell;

const PAIRS: usize = 1000;

/// A manifest and an argocd-cm for it, as files.
struct Case {
    name: String,
    manifest: PathBuf,
    rules: PathBuf,
}

/// Where the generated inputs go.
struct Folder(PathBuf);

impl Folder {
    fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.0.join(name);
        fs::create_dir_all(&self.0)
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write {name}"))?;
        Ok(path)
    }

    fn case(&self, name: &str, Sample { manifest, rules }: Sample) -> Result<Case> {
        let manifest = self.write(&format!("{name}.yaml"), &manifest)?;
        Ok(Case {
            name: format!("generated {name}"),
            manifest,
            rules: self.write(&format!("{name}-rules.yaml"), &rules)?,
        })
    }
}

fn pairs_scenario(count: usize) -> String {
    let (live, desired) = inputs::pairs(count);
    inputs::scenario(&inputs::deployment().rules, &live, &desired, &[])
}

/// The cases of `MANIFEST RULES ...`, the largest last.
fn given(files: &[&String]) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for pair in files.chunks(2) {
        let [manifest, rules] = pair else { bail!("`{}` needs a file of rules after it", pair[0]) };
        let find = |file: &String| fs::canonicalize(file).with_context(|| format!("cannot read {file}"));
        let manifest = find(manifest)?;
        let rules = find(rules)?;
        let name = manifest.file_name().unwrap_or_default().to_string_lossy().into_owned();
        cases.push(Case { name, manifest, rules });
    }
    cases.sort_by_key(|case| case.manifest.metadata().map_or(0, |file| file.len()));
    Ok(cases)
}

/// `cargo xtask bench [--PART]... [MANIFEST RULES]...`.
pub fn run(shell: &mut Shell, arguments: &[String]) -> Result<()> {
    if let Some((first, rest)) = arguments.split_first()
        && first == process::LAUNCH
    {
        return process::launch(rest);
    }
    let (options, files): (Vec<_>, Vec<_>) = arguments.iter().partition(|argument| argument.starts_with('-'));
    let parts = Parts::from_options(&options)?;
    let folder = Folder(shell.target_folder().join("bench"));
    let mut cases = given(&files)?;
    if cases.is_empty() {
        cases = vec![folder.case("Deployment", inputs::deployment())?, folder.case("CRD", inputs::crd(1_400_000, 50))?];
    }
    let mut figures = Vec::new();
    if parts.has_any(&parts::OF_PAGE) {
        figures.extend(browser::measure(shell, &folder, &cases[cases.len() - 1], &parts)?);
    }
    if parts.has_any(&parts::OF_COMMAND) {
        figures.extend(command_line::measure(shell, &folder, &cases, &parts)?);
    }
    println!("\n{}\n\n{}", machine(shell), figure::table(&figures));
    Ok(())
}

fn machine(shell: &Shell) -> String {
    let cpu_info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpu_info.lines().find_map(|line| Some(line.strip_prefix("model name")?.split_once(": ")?.1.to_owned()));
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let browser = setup::CHROMIUM
        .find(shell)
        .ok()
        .and_then(|path| std::process::Command::new(path).arg("--version").output().ok());
    let first_words = |text: &str| text.split_whitespace().take(2).collect::<Vec<_>>().join(" ");
    let facts = [
        model.or_else(|| shell.read("sysctl -n machdep.cpu.brand_string")),
        Some(format!("{cores} cores, {} {}", std::env::consts::OS, std::env::consts::ARCH)),
        shell.read("rustc --version").as_deref().map(first_words),
        browser.map(|output| first_words(&String::from_utf8_lossy(&output.stdout))),
        Some(shell.read("argocd version --client --short").unwrap_or_else(|| "no argocd on PATH".into())),
    ];
    format!("Machine: {}.", facts.into_iter().flatten().collect::<Vec<_>>().join("; "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_manifest_without_rules_is_refused() {
        let error = given(&[&"web.yaml".into()]).err().unwrap();
        assert_eq!(error.to_string(), "`web.yaml` needs a file of rules after it");
    }
}
