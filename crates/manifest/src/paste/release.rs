//! The summary that `helm install --dry-run`, `helm upgrade --dry-run` and `helm get all` print around manifests.
//!
//! ```text
//! NAME: shop
//! LAST DEPLOYED: …        and more such lines, with `--debug` the values too
//! HOOKS:
//! ---                     the hooks, which are manifests
//! MANIFEST:
//! ---                     the other manifests
//! NOTES:                  any text
//! ```

use super::{
    Repair,
    line::{self, Block, Line},
    repairs::Repairs,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Header,
    Manifests,
    Notes,
}

/// Whether a summary starts with this key.
pub(super) fn is_first_key(key: &str) -> bool {
    key == "NAME"
}

fn starts_summary(lines: &[Line<'_>]) -> bool {
    matches!(lines, [name, next, ..] if name.text.starts_with("NAME: ") && next.text.starts_with("LAST DEPLOYED: "))
}

/// Whether these lines start with a `---` and a manifest, as the output of a further command would.
fn starts_manifest(lines: &[Line<'_>]) -> bool {
    let [separator, first, ..] = lines else { return false };
    separator.is_separator() && ["# Source: ", "apiVersion:", "kind:"].iter().any(|start| first.text.starts_with(start))
}

/// Where the first summary starts, or else the number of lines.
pub(super) fn start(lines: &[Line<'_>]) -> usize {
    (0..lines.len()).find(|at| starts_summary(&lines[*at..])).unwrap_or(lines.len())
}

/// The summary of a real install has no manifests. It stays, so that it is reported and not read as nothing.
pub(super) fn drop_summaries(block: &mut Block<'_>, repairs: &mut Repairs) {
    let mut dropped = Vec::new();
    let mut section = Section::Header;
    let mut has_manifests = false;
    for at in start(block)..block.len() {
        let text = block[at].text.trim_end();
        let is_heading = section != Section::Notes && matches!(text, "HOOKS:" | "MANIFEST:");
        if starts_summary(&block[at..]) {
            section = Section::Header;
        } else if is_heading || starts_manifest(&block[at..]) {
            section = Section::Manifests;
            has_manifests = true;
        } else if section == Section::Manifests && text == "NOTES:" {
            section = Section::Notes;
        }
        if is_heading || matches!(section, Section::Header | Section::Notes) {
            dropped.push(at);
        }
    }
    if has_manifests && let Some(first) = dropped.first() {
        repairs.add(Repair::ToolOutput, block[*first].span());
        line::remove(block, &dropped);
    }
}
