//! Changes a list of one generated Application, by editing the text of the `templatePatch`.
//!
//! What the patch has already stays word for word. Each candidate is rendered for all Applications, and the first that
//! does what was asked and nothing else is taken.

mod actions;
mod candidates;
mod condition;

use driftlens_manifest::{Node, Source, Style, Value, parse_value, read, to_yaml};
use driftlens_model::{Edit, Input};

use self::candidates::ListEditor;
use super::{ApplicationSet, Generated};

/// A change to a list. A new item is block YAML with its dash, and may have comments.
#[derive(Clone, Copy)]
pub(crate) enum ListChange<'a> {
    Append(&'a str),
    Prepend(&'a str),
    Remove(&'a Value),
}

impl ListChange<'_> {
    fn applied_to(self, items: &[Value]) -> Option<Vec<Value>> {
        Some(match self {
            Self::Append(item) => [items, parse_value(item).ok()?.items()].concat(),
            Self::Prepend(item) => [parse_value(item).ok()?.items(), items].concat(),
            Self::Remove(gone) => items.iter().filter(|item| *item != gone).cloned().collect(),
        })
    }
}

pub(crate) struct PatchEdit {
    pub(crate) edit: Edit,
    /// The whole `templatePatch` afterwards, to copy.
    pub(crate) snippet: String,
}

fn below<'a>(value: &'a Value, keys: &[&str]) -> &'a Value {
    keys.iter().fold(value, |value, key| &value[*key])
}

/// The order of rules matters, and that of options does not.
fn has_same_items(left: &[Value], right: &[Value]) -> bool {
    if left.iter().all(Value::is_scalar) {
        left.len() == right.len() && left.iter().all(|item| right.contains(item))
    } else {
        left == right
    }
}

impl Generated {
    /// Whether its patch sets what these keys lead to, so that the template's counts for nothing.
    pub(crate) fn is_patched_at(&self, keys: &[&str]) -> bool {
        self.patch.as_ref().and_then(|patch| patch.root.as_ref()?.find(keys)).is_some()
    }
}

impl ApplicationSet {
    /// Whether a patch can be for this Application and no other.
    pub(crate) fn can_single_out(&self, index: usize) -> bool {
        self.condition(index).is_some()
    }

    /// The edit that changes the list at these keys of an Application. Where that one cannot be singled out, it
    /// changes a list that the patch has already, for all.
    pub(crate) fn edit_list(&self, index: usize, keys: &[&str], changes: &[ListChange<'_>]) -> Option<PatchEdit> {
        let (first, others) = changes.split_first()?;
        let mut edited = self.with_change(index, keys, *first)?;
        for change in others {
            edited = edited.with_change(index, keys, *change)?;
        }
        self.write_patch(edited.patch_text())
    }

    fn patch_text(&self) -> &str {
        self.spec.value()["templatePatch"].text()
    }

    fn with_change(&self, index: usize, keys: &[&str], change: ListChange<'_>) -> Option<Self> {
        let own = &self.applications[index];
        let condition = self.condition(index);
        let is_for_one = condition.is_some();
        if !is_for_one && !own.is_patched_at(keys) {
            return None;
        }
        let editor = ListEditor {
            text: self.patch_text(),
            patch: own.patch.as_ref(),
            keys,
            condition,
            template_items: self.template_items(own, keys, change),
        };
        let wanted = change.applied_to(below(&own.value, keys).items())?;
        let does_what_was_asked = |edited: &Self| {
            let mut pairs = self.applications.iter().zip(&edited.applications).enumerate();
            edited.applications.len() == self.applications.len()
                && pairs.all(|(at, (before, after))| {
                    if at != index {
                        return !is_for_one || before.value == after.value;
                    }
                    has_same_items(below(&after.value, keys).items(), &wanted)
                        && before.value.with(keys, Value::Null) == after.value.with(keys, Value::Null)
                })
        };
        editor.candidates(change).iter().filter_map(|text| self.with_patch(text)).find(does_what_was_asked)
    }

    /// A patch replaces a list whole, so a new one repeats the template's items that stay. These are the ways to
    /// write them, both with their templates: as they were typed, comments included, and as plain YAML.
    fn template_items(&self, own: &Generated, keys: &[&str], change: ListChange<'_>) -> Vec<String> {
        let written = below(&own.template, keys);
        let rendered = below(&own.unpatched, keys).items();
        let stays = |at: &usize| !matches!(change, ListChange::Remove(gone) if rendered.get(*at) == Some(gone));
        let kept = Vec::from_iter((0..written.items().len()).filter(stays));
        let mut ways = Vec::new();
        if let Some(list) = self.spec.get("template").and_then(|template| template.find(keys))
            && list.style() == Style::Block
            && list.value() == written
        {
            let items = list.members();
            ways.push(kept.iter().map(|at| as_typed(&items[*at])).collect());
        }
        ways.push(kept.iter().map(|at| to_yaml(&vec![written.items()[*at].clone()].into())).collect());
        ways
    }

    /// The same set with another patch.
    fn with_patch(&self, text: &str) -> Option<Self> {
        let source =
            Source::new(Input::Rules, self.document.value().with(&["spec", "templatePatch"], text).to_string());
        Self::generate(read(&source).documents.first()?, &source, &self.repository, self.release)
    }

    fn write_patch(&self, text: &str) -> Option<PatchEdit> {
        let lines: String = text.trim_end().lines().map(|line| format!("  {line}\n")).collect();
        let snippet = format!("templatePatch: |\n{lines}");
        let edit = match self.spec.get("templatePatch") {
            None => self.spec.append(&snippet)?,
            Some(node) if text.trim().is_empty() => node.remove(),
            Some(node) if node.style() == Style::Literal && !self.patch_text().trim().is_empty() => {
                rewrite_block(&node, text)
            }
            Some(node) => node.set_text(text),
        };
        Some(PatchEdit { edit, snippet })
    }
}

/// An item of a block list with its comments, moved to the margin.
fn as_typed(item: &Node) -> String {
    let source = item.source();
    let span = item.span();
    let lines = &source.text()[source.line_at(span.start).start..source.line_at(span.end).end];
    let margin = " ".repeat(actions::indentation(lines));
    let own = lines.lines().map(|line| line.strip_prefix(&margin).unwrap_or(line));
    item.comments_above().into_iter().chain(own).map(|line| format!("{line}\n")).collect()
}

/// Gives a `|` block another content. Its header, its indentation and its blank lines stay as they are.
fn rewrite_block(block: &Node, text: &str) -> Edit {
    let source = block.source();
    let old = block.value().text().trim_end();
    let header_end = source.line_at(block.value_span().start).end;
    let written = Vec::from_iter(source.text()[header_end..].split('\n').skip(1).take(old.lines().count()));
    let mut pairs = written.iter().zip(old.lines());
    let first = pairs.find(|(_, line)| !line.trim().is_empty());
    let margin = first.map_or(0, |(written, line)| actions::indentation(written) - actions::indentation(line));
    let indent = |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("\n{:margin$}{line}", "") };
    let body_start = header_end + source.text()[header_end..].find('\n').unwrap_or(0);
    let body_end = body_start + written.iter().map(|line| line.len() + 1).sum::<usize>();
    let end = source.text()[..body_end].trim_end_matches('\r').len();
    source.edit(header_end..end, &text.trim_end().lines().map(indent).collect::<String>())
}
