//! The time and the peak memory of a program.

use std::ffi::{OsStr, OsString};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// Makes `cargo xtask bench` run the rest of its arguments once, and print what that cost.
pub const LAUNCH: &str = "--launch";

/// A command line is run at least so often, and then until it has taken [`ENOUGH_MILLISECONDS`] or run [`MOST_RUNS`].
const FEWEST_RUNS: usize = 5;
const MOST_RUNS: usize = 51;
const ENOUGH_MILLISECONDS: f64 = 1500.0;
/// A run that takes longer is stopped, and not repeated.
const TIME_LIMIT: Duration = Duration::from_secs(20);

/// What one run costs.
#[derive(Clone, Copy)]
pub struct Cost {
    pub milliseconds: f64,
    /// The peak of the resident set.
    pub mebibytes: f64,
    /// The exit status, or none if it crashed or reached [`TIME_LIMIT`].
    pub status: Option<i32>,
}

impl Cost {
    /// Whether the run did its job. Exit status 1 is a verdict, such as OutOfSync.
    pub fn has_answered(self) -> bool {
        matches!(self.status, Some(0 | 1))
    }

    /// Whether the run refused its input.
    pub fn has_refused(self) -> bool {
        self.status == Some(2)
    }
}

/// The median cost of each command line. All of them must do their job.
pub fn compare<const N: usize>(lines: [&[OsString]; N]) -> Result<[Cost; N]> {
    let costs = take_turns(lines)?;
    for (line, cost) in lines.iter().zip(costs) {
        ensure!(cost.has_answered(), "`{}` failed, or took too long", line.join(OsStr::new(" ")).display());
    }
    Ok(costs)
}

/// The median cost of each command line, however it ends. They take turns, so that a busy moment hits them alike.
pub fn take_turns<const N: usize>(lines: [&[OsString]; N]) -> Result<[Cost; N]> {
    let mut runs = [const { Vec::<Cost>::new() }; N];
    let mut total = 0.0;
    while runs[0].len() < FEWEST_RUNS || (runs[0].len() < MOST_RUNS && total < ENOUGH_MILLISECONDS) {
        for (line, costs) in lines.iter().zip(&mut runs) {
            let cost = once(line)?;
            total += cost.milliseconds;
            costs.push(cost);
        }
        if runs.iter().flatten().any(|cost| !cost.has_answered()) {
            break;
        }
    }
    Ok(runs.map(|costs| Cost {
        milliseconds: median(costs.iter().map(|cost| cost.milliseconds)),
        mebibytes: median(costs.iter().map(|cost| cost.mebibytes)),
        status: costs[costs.len() - 1].status,
    }))
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Linux counts the peak of a process's parent as the process's own, so a fresh and small process is the parent.
fn once(line: &[OsString]) -> Result<Cost> {
    let output = Command::new(std::env::current_exe()?).args(["bench", LAUNCH]).args(line).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    let (milliseconds, mebibytes, status) = serde_json::from_slice(&output.stdout)?;
    Ok(Cost { milliseconds, mebibytes, status })
}

/// The other side of [`once`].
pub fn launch(line: &[String]) -> Result<()> {
    let (program, arguments) = line.split_first().context("name a program")?;
    let start = Instant::now();
    let child = Command::new(program).args(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let mut child = child.with_context(|| format!("cannot start {program}"))?;
    let mut was_stopped = false;
    let used = loop {
        if let Some(used) = child.try_wait4()? {
            break used;
        }
        if start.elapsed() > TIME_LIMIT {
            child.kill()?;
            was_stopped = true;
        }
        // The end is seen at most a hundredth late.
        thread::sleep(start.elapsed() / 100);
    };
    let milliseconds = start.elapsed().as_secs_f64() * 1000.0;
    let mebibytes = used.rusage.maxrss as f64 / f64::from(1 << 20);
    let status = if was_stopped { None } else { used.status.code() };
    println!("{}", serde_json::json!([milliseconds, mebibytes, status]));
    Ok(())
}
