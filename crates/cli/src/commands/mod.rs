//! The subcommands, one to a file.

mod audit;
mod check;
mod completions;
mod diff;
mod erase;
mod eval;
mod one_app;
mod plan;
mod render;
mod session;
mod upgrade;
mod why;

use std::io;

use crate::status::ExitStatus;

pub use session::Session;

/// What the user can ask for.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Take rules, manifests, diff text or an error, name the cause, and recommend a cure
    Why(why::Why),
    /// Judge every ignore rule of every Application in a repository
    Audit(audit::Audit),
    /// Print the lines that the rules erase, each with its rules
    Erase(erase::Erase),
    /// Print the findings and the truth table, and fail where an expectation does not hold
    Check(check::Check),
    /// Print whether the app is in sync, with the differences that remain and those that rules hide
    Diff(diff::Diff),
    /// Print what a sync would do, and in which order
    Plan(plan::Plan),
    /// Write a scenario's struck lines and table as HTML or SVG, or a course as a handout
    Render(render::Render),
    /// Print what changes when Argo CD goes from one release to another
    Upgrade(upgrade::Upgrade),
    /// Print the whole report on a scenario as JSON
    Eval(eval::Eval),
    /// Print a script that completes commands and options in a shell
    Completions(completions::Completions),
}

impl Command {
    /// Does the work and prints the answer. It fails only where the output cannot be written.
    pub fn run(&self, session: &mut Session<'_>) -> io::Result<ExitStatus> {
        match self {
            Self::Why(why) => why.run(session),
            Self::Audit(audit) => audit.run(session),
            Self::Completions(completions) => completions.run(session),
            Self::Erase(erase) => erase.run(session),
            Self::Check(check) => check.run(session),
            Self::Diff(diff) => diff.run(session),
            Self::Plan(plan) => plan.run(session),
            Self::Render(render) => render.run(session),
            Self::Upgrade(upgrade) => upgrade.run(session),
            Self::Eval(eval) => eval.run(session),
        }
    }
}
