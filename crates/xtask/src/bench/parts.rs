//! The parts of the benchmark, each of which can run alone.

use anyhow::{Result, ensure};

/// What `tests/bench/main.ts` measures in the browser, and the download's size.
pub const OF_PAGE: [&str; 5] = ["keystrokes", "paste", "verdict", "load", "size"];
/// What is measured on the command line.
pub const OF_COMMAND: [&str; 5] = ["erase", "pairs", "growth", "shapes", "audit"];

/// The parts that are to run.
pub struct Parts(Vec<&'static str>);

impl Parts {
    /// From options such as `--load`. `--page` and `--command` stand for one half each, and no option for all.
    pub fn from_options(options: &[&String]) -> Result<Self> {
        let all = || OF_PAGE.into_iter().chain(OF_COMMAND);
        if options.is_empty() {
            return Ok(Self(all().collect()));
        }
        let mut parts = Vec::new();
        for option in options {
            let named = match option.trim_start_matches('-') {
                "page" => OF_PAGE.to_vec(),
                "command" => OF_COMMAND.to_vec(),
                name => all().filter(|part| *part == name).collect(),
            };
            let names = all().collect::<Vec<_>>().join(", --");
            ensure!(!named.is_empty(), "`bench` has no option `{option}`. It has --page, --command, --{names}");
            parts.extend(named);
        }
        Ok(Self(parts))
    }

    pub fn has(&self, part: &str) -> bool {
        self.0.contains(&part)
    }

    pub fn has_any(&self, parts: &[&str]) -> bool {
        parts.iter().any(|part| self.has(part))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_add_up_and_a_misspelt_one_is_refused() {
        let parts = Parts::from_options(&[&"--page".into(), &"--shapes".into()]).unwrap();
        assert!(parts.has("load") && parts.has("shapes") && !parts.has("erase"));
        assert!(Parts::from_options(&[]).unwrap().has("erase"));
        assert!(Parts::from_options(&[&"--shape".into()]).is_err());
    }
}
