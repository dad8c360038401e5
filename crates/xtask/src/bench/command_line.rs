//! The speed and the memory of `driftlens`: alone, beside Argo CD and the bare parser, and at ten times the input.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::figure::{Figure, Target};
use super::inputs::{self, Sample};
use super::parts::Parts;
use super::process::{self, Cost};
use super::repository;
use super::shapes::SHAPES;
use super::{Case, Folder, PAIRS};
use crate::shell::{self, Shell, announce};

const MEMORY_PER_INPUT: Target = Target::Under(25.0);
const GROWTH: Target = Target::Under(15.0);
/// How soon a limit must refuse an input that is past it.
const REFUSAL_MILLISECONDS: Target = Target::Under(1000.0);

const AUDITED_APPS: usize = 5000;
const AUDIT_GROWTH: Target = Target::Under(12.0);

type Line = Vec<OsString>;

/// A program, words, and files that stand in for each `{}` among the words.
fn line(program: &Path, words: &str, files: &[&Path]) -> Line {
    let mut files = files.iter();
    let word = |word: &str| if word == "{}" { files.next().map(OsString::from) } else { Some(word.into()) };
    [program.into()].into_iter().chain(words.split(' ').filter_map(word)).collect()
}

struct Bench<'a> {
    folder: &'a Folder,
    driftlens: PathBuf,
    parser: PathBuf,
    argocd: Option<PathBuf>,
    /// The peak memory with next to no input.
    base: f64,
    figures: Vec<Figure>,
}

/// Builds the command for release, and measures it. The last case is the largest.
pub fn measure(shell: &Shell, folder: &Folder, cases: &[Case], parts: &Parts) -> Result<Vec<Figure>> {
    shell.run("cargo build --locked --release --package driftlens-cli --bins --example parse_only")?;
    announce("Measuring the command line");
    let release = shell.target_folder().join("release");
    let mut bench = Bench {
        folder,
        driftlens: shell::program_in(&release, "driftlens"),
        parser: shell::program_in(&release.join("examples"), "parse_only"),
        argocd: shell.find("argocd"),
        base: 0.0,
        figures: Vec::new(),
    };
    bench.base()?;
    if parts.has("erase") {
        for (index, case) in cases.iter().enumerate() {
            bench.erase(case, index + 1 == cases.len())?;
        }
    }
    if parts.has("pairs") {
        bench.many_resources()?;
    }
    if parts.has("growth") {
        bench.growth()?;
    }
    if parts.has("shapes") {
        for shape in SHAPES {
            bench.tenfold(shape.name, "eval", shape.size, &shape.scenario)?;
        }
    }
    if parts.has("audit") {
        bench.audit()?;
    }
    Ok(bench.figures)
}

impl Bench<'_> {
    fn add(&mut self, what: String, value: f64, unit: &str, target: Target) {
        self.figures.push(Figure::new(what, value, unit, target));
    }

    fn add_memory(&mut self, what: &str, cost: Cost, files: &[&Path]) -> Result<()> {
        let bytes = files.iter().map(|file| Ok(file.metadata()?.len())).sum::<Result<u64>>()?;
        let ratio = (cost.mebibytes - self.base) * f64::from(1 << 20) / bytes as f64;
        self.add(format!("{what}: memory above the base, per input"), ratio, "×", MEMORY_PER_INPUT);
        Ok(())
    }

    fn base(&mut self) -> Result<()> {
        let (live, desired) = inputs::pairs(1);
        let file =
            self.folder.write("base.json", &inputs::scenario(&inputs::deployment().rules, &live, &desired, &[]))?;
        let [cost] = process::compare([&line(&self.driftlens, "eval {}", &[&file])])?;
        self.base = cost.mebibytes;
        self.add("Base memory: `eval` on one pair".into(), self.base, "MiB", Target::None);
        Ok(())
    }

    fn erase(&mut self, case: &Case, is_largest: bool) -> Result<()> {
        let files = [&*case.manifest, &case.rules];
        let what = format!("`erase`, {}", case.name);
        let ours = line(&self.driftlens, "erase {} --rules {}", &files);
        let [cost, parser] = process::compare([&ours, &line(&self.parser, "{}", &files)])?;
        self.add(format!("{what}: time"), cost.milliseconds, "ms", Target::None);
        self.add(format!("{what}: peak memory"), cost.mebibytes, "MiB", Target::None);
        if is_largest {
            self.add_memory(&what, cost, &files)?;
            let ratio = cost.milliseconds / parser.milliseconds;
            self.add(format!("{what}: time against saphyr-parser alone"), ratio, "×", Target::Under(2.5));
        }
        if let Some(argocd) = &self.argocd {
            let preview = "admin settings resource-overrides ignore-differences {} --argocd-cm-path {}";
            let [cost, peer] = process::compare([&ours, &line(argocd, preview, &files)])?;
            let faster = format!("{what}: faster than `argocd` ({:.0} ms)", peer.milliseconds);
            self.add(faster, peer.milliseconds / cost.milliseconds, "×", Target::AtLeast(50.0));
            let smaller = format!("{what}: less memory than `argocd` ({:.0} MiB)", peer.mebibytes);
            self.add(smaller, peer.mebibytes / cost.mebibytes, "×", Target::AtLeast(3.0));
        }
        Ok(())
    }

    fn many_resources(&mut self) -> Result<()> {
        let file = self.folder.write("pairs.json", &super::pairs_scenario(PAIRS))?;
        for command in ["erase", "check", "diff", "plan", "eval"] {
            let [cost] = process::compare([&line(&self.driftlens, &format!("{command} {{}}"), &[&file])])?;
            let what = format!("`{command}`, {PAIRS} pairs");
            self.add(format!("{what}: time"), cost.milliseconds, "ms", Target::None);
            self.add_memory(&what, cost, &[&file])?;
        }
        // Each resource has a cost of its own, which weighs more where it has few bytes.
        let (_, desired) = inputs::pairs(PAIRS);
        let live = desired.replace("replicas: 2", "replicas: 5");
        let file =
            self.folder.write("bare.json", &inputs::scenario(&inputs::deployment().rules, &live, &desired, &[]))?;
        let [cost] = process::compare([&line(&self.driftlens, "diff {}", &[&file])])?;
        self.add_memory(&format!("`diff`, {PAIRS} pairs with live as bare as desired"), cost, &[&file])
    }

    fn audit(&mut self) -> Result<()> {
        let audit =
            |apps| -> Result<Line> { Ok(line(&self.driftlens, "audit {}", &[&repository::write(self.folder, apps)?])) };
        let few = AUDITED_APPS / 10;
        let [small, large] = process::compare([&audit(few)?, &audit(AUDITED_APPS)?])?;
        let what =
            format!("`audit`, {AUDITED_APPS} Applications in {} files", AUDITED_APPS * repository::FILES_PER_APP);
        self.add(format!("{what}: time"), large.milliseconds, "ms", Target::Under(2000.0));
        let megabytes = large.mebibytes * f64::from(1 << 20) / 1e6;
        self.add(format!("{what}: peak memory"), megabytes, "MB", Target::Under(300.0));
        let what = format!("`audit`, from {few} to {AUDITED_APPS} Applications");
        self.add(format!("{what}: time"), large.milliseconds / small.milliseconds, "×", AUDIT_GROWTH);
        self.add(format!("{what}: memory"), large.mebibytes / small.mebibytes, "×", AUDIT_GROWTH);
        Ok(())
    }

    /// What grows is most of each input, so that fixed costs do not hide a bad curve.
    fn growth(&mut self) -> Result<()> {
        let with_rules = |count| {
            let Sample { manifest, rules } = inputs::crd(400_000, count);
            inputs::scenario(&rules, &manifest, "", &inputs::strings(&manifest, 20))
        };
        let with_strings = |count| {
            let (live, _) = inputs::pairs(100);
            inputs::scenario(&inputs::deployment().rules, &live, "", &inputs::strings(&live, count))
        };
        self.tenfold("resources", "diff", PAIRS / 5, &super::pairs_scenario)?;
        self.tenfold("rules", "check", 200, &with_rules)?;
        self.tenfold("strings", "check", 50, &with_strings)
    }

    fn tenfold(&mut self, things: &str, command: &str, few: usize, scenario: &dyn Fn(usize) -> String) -> Result<()> {
        let run = |count| -> Result<Line> {
            let file = self.folder.write(&format!("{}-{count}.json", things.replace(' ', "-")), &scenario(count))?;
            Ok(line(&self.driftlens, &format!("{command} {{}}"), &[&file]))
        };
        let [small, large] = process::take_turns([&run(few)?, &run(10 * few)?])?;
        let what = format!("`{command}`, from {few} to {} {things}", 10 * few);
        if small.has_answered() && large.has_refused() {
            self.add(format!("{what}: refused after"), large.milliseconds, "ms", REFUSAL_MILLISECONDS);
            return Ok(());
        }
        if !small.has_answered() || !large.has_answered() {
            self.add(format!("{what}: failed, or took too long"), f64::INFINITY, "×", GROWTH);
            return Ok(());
        }
        let time = format!("{what}: time ({:.0} ms)", large.milliseconds);
        self.add(time, large.milliseconds / small.milliseconds, "×", GROWTH);
        self.add(format!("{what}: memory"), large.mebibytes / small.mebibytes, "×", GROWTH);
        Ok(())
    }
}
