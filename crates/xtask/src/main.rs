//! `cargo xtask`: sets up, serves, tests and packs Driftlens on a machine that has only Rust and Node.

mod bench;
mod dist;
mod install;
mod page;
mod schema;
mod setup;
mod shell;
mod size;
mod test;

use std::process::ExitCode;

use anyhow::{Result, bail};

use crate::shell::Shell;

struct Task {
    name: &'static str,
    arguments: &'static str,
    about: &'static str,
    run: fn(&mut Shell, &[String]) -> Result<()>,
}

const TASKS: &[Task] = &[
    Task {
        name: "serve",
        arguments: "[--release] [TRUNK OPTION...]",
        about: "Serve the page on localhost, and build it again after each edit; --release is slow to build",
        run: page::serve,
    },
    Task {
        name: "build",
        arguments: "[--release]",
        about: "Build the page into dist/ once, as `serve` does",
        run: page::build,
    },
    Task {
        name: "dist",
        arguments: "",
        about: "Make the site, the single file and the npm package in dist/",
        run: dist::run,
    },
    Task { name: "test", arguments: "[CHECK...]", about: "Run every check, or the named ones", run: test::run },
    Task {
        name: "bench",
        arguments: "[--command | --page] [MANIFEST ARGOCD_CM]...",
        about: "Measure speed, memory and size, on generated inputs or on these files",
        run: bench::run,
    },
    Task {
        name: "schema",
        arguments: "",
        about: "Write the table of built-in kinds from kubectl's API server; needs kubectl-convert too",
        run: schema::run,
    },
];

fn usage() -> String {
    let tasks =
        TASKS.iter().map(|task| format!("  cargo xtask {} {}\n      {}\n", task.name, task.arguments, task.about));
    format!(
        "Usage:\n{}\nChecks: {}\nMissing tools are installed into .tools/.",
        tasks.collect::<String>(),
        test::names()
    )
}

fn run(arguments: &[String]) -> Result<()> {
    let Some((name, rest)) = arguments.split_first() else { bail!("name a task\n\n{}", usage()) };
    if matches!(name.as_str(), "help" | "--help" | "-h") {
        println!("{}", usage());
        return Ok(());
    }
    let Some(task) = TASKS.iter().find(|task| task.name == name) else {
        bail!("there is no task `{name}`\n\n{}", usage())
    };
    (task.run)(&mut Shell::new()?, rest)
}

fn main() -> ExitCode {
    match run(&std::env::args().skip(1).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
