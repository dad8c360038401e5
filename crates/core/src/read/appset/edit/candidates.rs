//! The texts of a patch that may make a change to a list, the tidiest first. Those that take an earlier edit back come
//! before those that add something, so that a switch that is flipped twice leaves nothing behind.

use driftlens_manifest::{Node, Span, Style, Value, parse_value, scalar_to_yaml};

use super::{
    ListChange,
    actions::{self, line_end, line_start, whole_lines},
};
use crate::read::appset::patch::Patch;

/// How many earlier edits are tried for being the one to take back.
const MOST_UNDONE: usize = 16;

pub(super) struct ListEditor<'a> {
    /// The patch as it is written.
    pub(super) text: &'a str,
    /// The patch as it came out for the Application.
    pub(super) patch: Option<&'a Patch>,
    /// From the Application's root to the list.
    pub(super) keys: &'a [&'a str],
    /// What holds for the Application alone. With none, the edit is for all.
    pub(super) condition: Option<String>,
    /// Ways to write the items that a new list must repeat.
    pub(super) template_items: Vec<String>,
}

/// Whether an `if` stands on lines of its own, or inside brackets.
#[derive(Clone, Copy)]
enum Layout {
    Lines,
    Inline,
}

impl Layout {
    /// What goes before and after the text of an `if`.
    fn guard(self, condition: &str) -> (String, &'static str) {
        match self {
            Self::Lines => (format!("\n{{{{- if {condition} }}}}"), "\n{{- end }}"),
            Self::Inline => (format!(" {{{{- if {condition} }}}}"), "{{ end }}"),
        }
    }
}

fn negated(condition: &str) -> String {
    format!("not ({condition})")
}

/// The lines of `yaml`, each after a line break and this many spaces.
fn indented(yaml: &str, margin: usize) -> String {
    yaml.lines().map(|line| format!("\n{:margin$}{line}", "")).collect()
}

/// A list's items below these keys.
fn nested(keys: &[&str], items: &str) -> String {
    match keys {
        [] => items.into(),
        [key] if items.is_empty() => format!("{key}: []"),
        [key] => format!("{key}:{}", indented(items, 0)),
        [key, deeper @ ..] => format!("{key}:{}", indented(&nested(deeper, items), 2)),
    }
}

/// The column of a rendered node's key or dash.
fn column(node: &Node) -> usize {
    node.span().start - node.source().line_at(node.span().start).start
}

impl ListEditor<'_> {
    pub(super) fn candidates(&self, change: ListChange<'_>) -> Vec<String> {
        let mut texts = self.without_earlier_guards();
        texts.extend(self.without_list());
        let new_item =
            |item: &str| if self.condition.is_some() { item.replace("{{", "{{ `{{` }}") } else { item.into() };
        match (self.rendered(self.keys), change) {
            (Some(list), ListChange::Append(item)) => texts.extend(self.with_item(&list, &new_item(item), false)),
            (Some(list), ListChange::Prepend(item)) => texts.extend(self.with_item(&list, &new_item(item), true)),
            (Some(list), ListChange::Remove(item)) => texts.extend(self.without_item(&list, item)),
            (None, _) => {
                for repeated in &self.template_items {
                    texts.extend(self.with_list(&match change {
                        ListChange::Append(item) => format!("{repeated}{}", new_item(item)),
                        ListChange::Prepend(item) => format!("{}{repeated}", new_item(item)),
                        ListChange::Remove(_) => repeated.clone(),
                    }));
                }
            }
        }
        texts
    }

    fn rendered(&self, keys: &[&str]) -> Option<Node> {
        self.patch?.root.as_ref()?.find(keys)
    }

    /// Where a piece of the rendered patch is written.
    fn written(&self, span: Span) -> Span {
        let span = self.patch.map_or(0..0, |patch| patch.in_template(span));
        self.text.floor_char_boundary(span.start)..self.text.ceil_char_boundary(span.end)
    }

    /// Whether what is written at an offset needs no `if` of its own.
    fn is_own(&self, offset: usize) -> bool {
        let Some(condition) = &self.condition else { return true };
        actions::open_branches(&self.text[..offset]).contains(&format!("if {condition}").as_str())
    }

    /// The text with a span replaced, and without an `if` that this leaves empty.
    fn spliced(&self, span: Span, new: &str) -> String {
        let mut text = format!("\n{}{new}{}", &self.text[..span.start], &self.text[span.end..]);
        if let Some(condition) = &self.condition {
            let (opening, ending) = Layout::Lines.guard(condition);
            text = text.replace(&format!("{opening}{ending}"), "");
        }
        text.trim_start_matches('\n').into()
    }

    /// The text with something added for this Application.
    fn inserted(&self, offset: usize, new: &str, layout: Layout) -> String {
        match &self.condition {
            Some(condition) if !self.is_own(offset) => {
                let (opening, ending) = layout.guard(condition);
                self.spliced(offset..offset, &format!("{opening}{new}{ending}"))
            }
            _ => self.spliced(offset..offset, new),
        }
    }

    /// The text with a span left out for this Application.
    fn removed(&self, span: Span, layout: Layout) -> String {
        match &self.condition {
            Some(condition) if !self.is_own(span.start) => {
                let (opening, ending) = layout.guard(&negated(condition));
                self.spliced(span.clone(), &format!("{opening}{}{ending}", &self.text[span]))
            }
            _ => self.spliced(span, ""),
        }
    }

    /// Takes back an `if` that leaves an item out, or one inside brackets that adds something.
    fn without_earlier_guards(&self) -> Vec<String> {
        let Some(condition) = &self.condition else { return Vec::new() };
        let mut texts = Vec::new();
        for ((opening, ending), keeps_content) in [
            (Layout::Lines.guard(&negated(condition)), true),
            (Layout::Inline.guard(&negated(condition)), true),
            (Layout::Inline.guard(condition), false),
        ] {
            for (start, _) in self.text.match_indices(&opening).take(MOST_UNDONE) {
                let Some((content, _)) = self.text[start + opening.len()..].split_once(ending) else { continue };
                let end = start + opening.len() + content.len() + ending.len();
                if keeps_content || !content.contains('\n') {
                    texts.push(self.spliced(start..end, if keeps_content { content } else { "" }));
                }
            }
        }
        texts
    }

    /// Leaves the list to the template again, with and without the keys that hold nothing else.
    fn without_list(&self) -> Vec<String> {
        let mut texts = Vec::new();
        let mut next = self.rendered(self.keys);
        let is_plain_list = |list: &Node| list.members().iter().all(|item| self.is_written_singly(list, item));
        if self.condition.is_none() || !next.as_ref().is_some_and(is_plain_list) {
            return texts;
        }
        while let Some(node) = next.filter(|node| !node.key().is_empty()) {
            let span = self.written(node.span());
            let lines = whole_lines(self.text, span.clone());
            if self.is_own(span.start) && !actions::has_control(&self.text[lines.clone()]) {
                texts.insert(0, self.spliced(lines, ""));
            }
            next = node.parent().filter(|parent| parent.value().entries().len() == 1);
        }
        texts
    }

    /// Adds the list, with the keys that are missing on the way to it. They come first in their map, so that they
    /// never take the place of the same keys in a branch that is off today.
    fn with_list(&self, items: &str) -> Vec<String> {
        let deepest = (0..self.keys.len()).rev().find_map(|depth| Some((depth, self.rendered(&self.keys[..depth])?)));
        match deepest {
            Some((depth, map)) if map.style() == Style::Flow => {
                let Ok(list) = parse_value(items) else { return Vec::new() };
                let value = Value::Null.with(&self.keys[depth + 1..], list.items().to_vec());
                let comma = if map.value().has_members() { ", " } else { "" };
                let entry = format!("{}: {value}{comma}", Value::from(self.keys[depth]));
                let bracket = map.value_span().start;
                vec![self.inserted(self.written(bracket..bracket + 1).end, &entry, Layout::Inline)]
            }
            Some((depth @ 1.., map)) => {
                let margin = map.members().first().map_or(column(&map) + 2, column);
                let offset = line_end(self.text, self.written(map.lead_span()).end);
                vec![self.inserted(offset, &indented(&nested(&self.keys[depth..], items), margin), Layout::Lines)]
            }
            _ => {
                let Some(condition) = &self.condition else { return Vec::new() };
                let (opening, ending) = Layout::Lines.guard(condition);
                let block = format!("{opening}{}{ending}", indented(&nested(self.keys, items), 0));
                let end = self.text.trim_end().len();
                vec![self.spliced(0..0, &format!("{block}\n")), self.spliced(end..end, &block)]
            }
        }
    }

    fn with_item(&self, list: &Node, item: &str, goes_first: bool) -> Vec<String> {
        if list.style() == Style::Flow {
            return self.with_item_in_brackets(list, item, goes_first);
        }
        let items = list.members();
        let after_key = line_end(self.text, self.written(list.lead_span()).end);
        let margin = match items.first() {
            Some(first) => column(first),
            // Its items are in branches that are off.
            None => {
                let next =
                    self.text[after_key..].lines().find(|line| !line.trim().is_empty() && !actions::has_control(line));
                next.filter(|line| line.trim_start().starts_with('-')).map_or(column(list), actions::indentation)
            }
        };
        let mut offsets = Vec::new();
        if !goes_first && let Some(last) = items.last() {
            let end = self.written(last.span()).end.max(after_key);
            offsets.push(actions::after_inner_blocks(self.text, after_key, end));
        }
        offsets.push(after_key);
        offsets.into_iter().map(|offset| self.inserted(offset, &indented(item, margin), Layout::Lines)).collect()
    }

    fn with_item_in_brackets(&self, list: &Node, item: &str, goes_first: bool) -> Vec<String> {
        let mut texts = Vec::new();
        let brackets = self.written(list.value_span());
        let is_in_block = list.parent().is_some_and(|map| map.style() == Style::Block);
        if is_in_block && &self.text[brackets.clone()] == "[]" && self.is_own(brackets.start) {
            let after_colon = self.text[..brackets.start].trim_end().len();
            texts.push(self.spliced(after_colon..brackets.end, &indented(item, column(list))));
        }
        let Some(value) = parse_value(item).ok().and_then(|list| list.items().first().cloned()) else { return texts };
        let written = if is_in_block && value.is_scalar() { scalar_to_yaml(&value) } else { value.to_string() };
        let bracket = list.value_span().start;
        let (offset, new) = match list.members().last() {
            None => (self.written(bracket..bracket + 1).end, written),
            Some(_) if goes_first => (self.written(bracket..bracket + 1).end, format!("{written}, ")),
            Some(last) => (self.written(last.span()).end, format!(", {written}")),
        };
        texts.push(self.inserted(offset, &new, Layout::Inline));
        texts
    }

    /// Whether an item has text of its own. Leaving out a `range` or a `toYaml` would take its future items along.
    fn is_written_singly(&self, list: &Node, item: &Node) -> bool {
        let key = self.written(list.lead_span());
        let start = self.written(item.span()).start;
        let Some(between) = self.text.get(key.end..start) else { return false };
        let is_in_range = actions::open_branches(between).iter().any(|action| action.starts_with("range"));
        let is_item_start = list.style() == Style::Flow || self.text[start..].starts_with('-');
        // What an action gives is placed inside that action.
        let is_in_action = between.rfind("{{") > between.rfind("}}");
        !is_in_range && is_item_start && !is_in_action
    }

    fn without_item(&self, list: &Node, item: &Value) -> Option<String> {
        let items = list.members();
        let at = items.iter().position(|own| own.value() == item)?;
        let span = items[at].span();
        if !self.is_written_singly(list, &items[at]) {
            return None;
        }
        if list.style() == Style::Flow {
            let with_comma = match (at.checked_sub(1), items.get(at + 1)) {
                (Some(previous), _) => items[previous].span().end..span.end,
                (None, Some(next)) => span.start..next.span().start,
                (None, None) => span,
            };
            return Some(self.removed(self.written(with_comma), Layout::Inline));
        }
        let lines = whole_lines(self.text, self.written(span));
        let key = self.written(list.lead_span());
        // A key with nothing under it would be null.
        let is_only_line = line_start(self.text, lines.start) <= key.start && items.len() == 1;
        if is_only_line && self.is_own(key.start) && self.text[..lines.start].ends_with(':') {
            return Some(self.spliced(lines, " []"));
        }
        Some(self.removed(lines, Layout::Lines))
    }
}
