//! The text of `argocd app diff` and `kubectl diff`, in normal and unified form. Both have live on the old side.

use super::lines::Line;
use crate::support::identity::Identity;

/// What a diff says about one resource.
#[derive(Default)]
pub(crate) struct ResourceDiff {
    /// Empty, where the text has no heading.
    pub(crate) identity: Identity,
    /// kubectl compares without Argo CD's tracking and rules.
    pub(crate) is_from_kubectl: bool,
    pub(crate) hunks: Vec<Hunk>,
}

#[derive(Default)]
pub(crate) struct Hunk {
    /// The line of the live object at which it starts, where its heading says so.
    pub(crate) live_start: Option<u32>,
    /// The same for the other side. Zero says that the side has no lines at all.
    pub(crate) desired_start: Option<u32>,
    /// Without their signs.
    pub(crate) lines: Vec<(Sign, Line)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    Same,
    Live,
    Desired,
}

/// `===== apps/Deployment shop/web ======`
fn argocd_heading(line: &str) -> Option<Identity> {
    let mut words = line.strip_prefix("====")?.trim_matches(['=', ' ']).split_whitespace();
    let (group, kind) = words.next()?.rsplit_once('/')?;
    let (namespace, name) = words.next()?.split_once('/')?;
    Some(Identity { group: group.into(), kind: kind.into(), namespace: namespace.into(), name: name.into() })
}

/// `--- /tmp/LIVE-1/apps.v1.Deployment.shop.web`, or the same file after `diff -u -N`.
fn kubectl_heading(line: &str) -> Option<Identity> {
    let file = line.split_once("LIVE-")?.1.split_once(['/', '\\'])?.1.split([' ', '\t', '"']).next()?;
    let parts = Vec::from_iter(file.split('.'));
    let kind = parts.iter().position(|part| part.starts_with(char::is_uppercase))?;
    Some(Identity {
        group: parts[..kind.checked_sub(1)?].join("."),
        kind: parts[kind].into(),
        namespace: (*parts.get(kind + 1)?).into(),
        name: parts[kind + 2..].join("."),
    })
}

/// `12,14c12` or `@@ -12,7 +12,6 @@`, as a hunk with no lines yet.
fn hunk_heading(line: &str) -> Option<Hunk> {
    let (live, desired) = match line.strip_prefix("@@ -") {
        Some(ranges) => ranges.split(" @@").next()?.split_once(" +")?,
        None => line.trim_end().split_once(['a', 'c', 'd'])?,
    };
    let start = |range: &str| {
        let (start, end) = range.split_once(',').unwrap_or((range, "0"));
        end.parse::<u32>().and(start.parse::<u32>()).ok()
    };
    Some(Hunk { live_start: Some(start(live)?), desired_start: Some(start(desired)?), lines: Vec::new() })
}

fn is_file_heading(line: &str) -> bool {
    ["diff -", "--- ", "+++ "].iter().any(|start| line.starts_with(start)) && !line.starts_with("--- #")
}

/// Whether a diff starts on the first of these lines.
pub(super) fn starts(lines: &[Line]) -> bool {
    let first = &lines[0].text;
    let next = lines.get(1).map_or("", |line| &line.text);
    argocd_heading(first).is_some()
        || hunk_heading(first).is_some()
        || first.starts_with("diff -")
        || first.starts_with("< ")
        || (first.starts_with("--- ") && next.starts_with("+++ "))
}

/// How many of the lines belong to the diff that starts on the first.
pub(super) fn length(lines: &[Line]) -> usize {
    let goes_on = |at: &usize| {
        let text = lines[*at].text.trim_end();
        if text == "---" {
            return lines.get(at + 1).is_some_and(|next| next.text.starts_with('>'));
        }
        // People shorten what they paste, so the counts in a heading cannot be relied on.
        text.is_empty()
            || text.starts_with([' ', '+', '-', '<', '>', '\\'])
            || matches!(text, "..." | "…" | "[...]")
            || text.starts_with("index ")
            || starts(&lines[*at..])
    };
    1 + (1..lines.len()).take_while(goes_on).count()
}

pub(crate) fn read(lines: &[Line]) -> Vec<ResourceDiff> {
    let mut diffs = Vec::new();
    let mut diff = ResourceDiff::default();
    for line in lines {
        let text = line.text.as_str();
        let from_kubectl = if is_file_heading(text) { kubectl_heading(text) } else { None };
        let is_from_kubectl = from_kubectl.is_some();
        if let Some(identity) = from_kubectl.or_else(|| argocd_heading(text)) {
            if identity != diff.identity {
                diffs.push(std::mem::replace(&mut diff, ResourceDiff { identity, is_from_kubectl, hunks: Vec::new() }));
            }
        } else if let Some(hunk) = hunk_heading(text) {
            diff.hunks.push(hunk);
        } else if matches!(text.trim(), "..." | "…" | "[...]") {
            diff.hunks.push(Hunk::default());
        } else if !is_file_heading(text)
            && let Some((sign, content)) = signed(text)
        {
            if diff.hunks.is_empty() {
                diff.hunks.push(Hunk::default());
            }
            if let Some(hunk) = diff.hunks.last_mut() {
                hunk.lines.push((sign, Line { text: content.into(), ..*line }));
            }
        }
    }
    diffs.push(diff);
    for diff in &mut diffs {
        diff.hunks.retain(|hunk| hunk.lines.iter().any(|(sign, _)| *sign != Sign::Same));
    }
    diffs.retain(|diff| !diff.hunks.is_empty() || !diff.identity.kind.is_empty());
    diffs
}

fn signed(line: &str) -> Option<(Sign, &str)> {
    if line.trim().is_empty() || line.trim_end() == "---" || line.starts_with('\\') || line.starts_with("index ") {
        return None;
    }
    let after = |length: usize| line.get(length..).unwrap_or_default();
    Some(match line.as_bytes()[0] {
        b'<' => (Sign::Live, after(2)),
        b'>' => (Sign::Desired, after(2)),
        b'-' => (Sign::Live, after(1)),
        b'+' => (Sign::Desired, after(1)),
        b' ' => (Sign::Same, after(1)),
        _ => (Sign::Same, line),
    })
}
