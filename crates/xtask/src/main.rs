//! `cargo xtask`: sets up, serves, tests and packs Driftlens on a machine that has only Rust and Node.

mod bench;
mod dist;
mod format;
mod install;
mod manual;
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
    Task {
        name: "test",
        arguments: "[CHECK...]",
        about: "Run the checks that need only Rust, Node and Chromium, or the named ones",
        run: test::test,
    },
    Task {
        name: "ci",
        arguments: "[CHECK...]",
        about: "After `test`, run the checks that also need Git, Firefox, Python with venv, and Go or micromamba",
        run: test::ci,
    },
    Task { name: "format", arguments: "", about: "Format the Rust, the TypeScript and the CSS", run: format::run },
    Task {
        name: "bench",
        arguments: "[--page] [--command] [--PART]... [MANIFEST ARGOCD_CM]...",
        about: "Measure speed, memory and size, on generated inputs or on these files",
        run: bench::run,
    },
    Task {
        name: "schema",
        arguments: "",
        about: "Write the table of built-in kinds from kubectl's API server; needs kubectl-convert too",
        run: schema::run,
    },
    Task { name: "manual", arguments: "", about: "Add the manual to a site; trunk runs this", run: manual::run },
];

fn usage() -> String {
    let mut text = String::from("Usage:\n");
    for Task { name, arguments, about, .. } in TASKS {
        text += &format!("  cargo xtask {name} {arguments}\n      {about}\n");
    }
    format!("{text}\n{}\nMissing tools are installed into .tools/.", test::names())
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
