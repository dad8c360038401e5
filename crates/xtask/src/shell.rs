//! Runs programs in the project's root, with the installed tools first on `PATH`.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// What `cargo run` tells a program about itself. Passed on, it would select the wrong cargo and cause rebuilds.
const OWN_VARIABLE_PREFIXES: [&str; 2] = ["CARGO_PKG_", "CARGO_MANIFEST_"];

/// The project's root and the search path for programs.
pub struct Shell {
    root: PathBuf,
    path: OsString,
}

impl Shell {
    /// A shell with the user's own `PATH`.
    pub fn new() -> Result<Self> {
        let manifest = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
        let root = Path::new(&manifest).ancestors().nth(2).context("xtask is not inside the project")?;
        Ok(Self { root: root.to_owned(), path: env::var_os("PATH").unwrap_or_default() })
    }

    /// The project's root folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Where cargo builds.
    pub fn target_folder(&self) -> PathBuf {
        self.root.join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
    }

    /// Lets the programs that were installed into `folder` win over all others.
    pub fn prefer(&mut self, folder: &Path) -> Result<()> {
        let mut folders = vec![folder.join("bin")];
        if cfg!(windows) {
            // There npm, conda and Python's venv each have a place of their own.
            folders.extend([folder.to_owned(), folder.join("Library").join("bin"), folder.join("Scripts")]);
        }
        folders.extend(env::split_paths(&self.path));
        self.path = env::join_paths(folders)?;
        Ok(())
    }

    /// Where a program is, given its name or its path.
    pub fn find(&self, program: &str) -> Option<PathBuf> {
        which::which_in(program, Some(&self.path), &self.root).ok()
    }

    /// A command from a line whose words are separated by spaces. Paths are added with [`Command::arg`].
    pub fn command(&self, line: &str) -> Command {
        let mut words = line.split_whitespace();
        let program = words.next().unwrap_or_default();
        // On Windows `npm` is `npm.cmd`, which `Command` would not find by itself.
        let mut command = Command::new(self.find(program).unwrap_or_else(|| program.into()));
        command.args(words).current_dir(&self.root).env("PATH", &self.path).env_remove("CARGO");
        for (name, _) in env::vars_os() {
            if OWN_VARIABLE_PREFIXES.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
                command.env_remove(name);
            }
        }
        command
    }

    /// Runs a line to its end.
    pub fn run(&self, line: &str) -> Result<()> {
        run(&mut self.command(line))
    }

    /// What a line prints, if it succeeds.
    pub fn read(&self, line: &str) -> Option<String> {
        let output = self.command(line).output().ok().filter(|output| output.status.success())?;
        Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

/// Shows a command, runs it, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let words = Path::new(command.get_program()).file_name().into_iter().chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    eprintln!("$ {line}");
    let status = command.status().with_context(|| format!("cannot start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed ({status})");
    Ok(())
}

/// The path of a program in a folder, with `.exe` on Windows.
pub fn program_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}{}", env::consts::EXE_SUFFIX))
}

/// Refuses the arguments of a task that takes none.
pub fn expect_no_arguments(arguments: &[String]) -> Result<()> {
    ensure!(arguments.is_empty(), "this task takes no arguments, and got `{}`", arguments.join(" "));
    Ok(())
}

/// Tells the user what happens next.
pub fn announce(what: &str) {
    eprintln!("\n==> {what}");
}
