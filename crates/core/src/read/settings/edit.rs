//! Edits to the rules input: changing a rule or a selector, and adding a rule.

use std::rc::Rc;

use driftlens_manifest::{Node, Style, parse_value, read, scalar_to_yaml};
use driftlens_model::{Edit, REASON_PROMPT, RuleSource, RuleType, Selector};

use super::{Entry, Rule, Settings, Site};
use crate::{
    read::{InputText, appset::ListChange},
    support::route::RuleText,
};

const ENTRY_LIST: [&str; 2] = ["spec", "ignoreDifferences"];
const REACHES_ALL: &str = "# This reaches every Application of the ApplicationSet.\n";

/// A rule to add.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NewRule {
    pub(crate) selector: Selector,
    pub(crate) rule: RuleText,
}

/// An item of an Application's ignoreDifferences to add.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NewEntry {
    pub(crate) selector: Selector,
    /// Each with the reason for it.
    pub(crate) rules: Vec<(RuleText, String)>,
}

/// Where in a list something is added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ListEnd {
    First,
    #[default]
    Last,
}

/// One way to add a rule.
pub(crate) struct Insertion {
    pub(crate) edit: Edit,
    /// The same as YAML to copy.
    pub(crate) snippet: String,
}

fn scalar(text: &str) -> String {
    scalar_to_yaml(&text.into())
}

fn indent(yaml: &str) -> String {
    yaml.lines().map(|line| format!("  {line}\n")).collect()
}

/// The spelling that a map has for a list's name.
fn list_key(body: &Node, rule_type: RuleType) -> String {
    let written = body.members().into_iter().find(|member| member.key().eq_ignore_ascii_case(rule_type.list_name()));
    written.map_or(rule_type.list_name().into(), |member| member.key().into())
}

/// Puts another pointer or expression in a rule's place. If it belongs in another list, its comments go with it.
pub(crate) fn replace(rule: &Rule, new: &RuleText) -> Option<Vec<Edit>> {
    let item = rule.node.as_ref().filter(|item| item.style() != Style::Alias)?;
    let (list, body) = match item.parent().and_then(|list| Some((list.parent()?, list))) {
        Some((body, list)) if !list.key().is_empty() && new.rule_type != rule.rule_type => (list, body),
        // Several lines keep their last line break, and with it the header of their block.
        _ if new.text.trim().contains('\n') && item.value().text().ends_with('\n') => {
            return Some(vec![item.set_text(&format!("{}\n", new.text.trim_end()))]);
        }
        _ => return Some(vec![item.set_text(&new.text)]),
    };
    let key = list_key(&body, new.rule_type);
    let is_alone = list.value().items().len() == 1;
    if is_alone && body.get(&key).is_none() {
        return Some(vec![list.rename(&key), item.set_text(&new.text)]);
    }
    let mut moved = String::new();
    if is_alone {
        moved.extend(
            list.comments_above().into_iter().chain(list.comment_beside()).map(|comment| format!("{comment}\n")),
        );
    }
    moved += &item_with_comments(item, &new.text);
    let gone = if is_alone { &list } else { item };
    Some(vec![gone.remove(), body.append_at(&[&key], &moved)?])
}

/// A list item with this text, and the comments that `old` has.
fn item_with_comments(old: &Node, text: &str) -> String {
    let above: String = old.comments_above().iter().map(|comment| format!("{comment}\n")).collect();
    match old.comment_beside() {
        Some(comment) if old.parent().is_some_and(|list| list.style() == Style::Block) => {
            format!("{above}- {} {comment}", scalar(text))
        }
        _ => format!("{above}- {}", scalar(text)),
    }
}

/// Puts items, given as block YAML, before another and before the comments above that.
fn insert_item_before(next: &Node, yaml: &str) -> Option<Edit> {
    let source = next.source();
    let start = next.span().start;
    if next.parent()?.style() == Style::Flow {
        let items: String = parse_value(yaml).ok()?.items().iter().map(|item| format!("{item}, ")).collect();
        return Some(source.edit(start..start, &items));
    }
    let mut line_start = source.line_at(start).start;
    let indentation = &source.text()[line_start..start];
    for _ in next.comments_above() {
        line_start = source.line_at(source.text()[..line_start].trim_end().len().saturating_sub(1)).start;
    }
    let lines: String = yaml.lines().map(|line| format!("{indentation}{line}\n")).collect();
    Some(source.edit(line_start..line_start, &lines))
}

/// Makes a rule run before another: within their list, or else in an entry of its own before the other's.
pub(crate) fn move_before(rule: &Rule, other: &Rule, settings: &Settings) -> Option<Vec<Edit>> {
    let item = item_with_comments(rule.node.as_ref()?, &rule.text);
    let insertion = if Rc::ptr_eq(&rule.entry, &other.entry) && rule.rule_type == other.rule_type {
        insert_item_before(other.node.as_ref()?, &item)?
    } else {
        let (Site::Fields(entry), RuleSource::Application) = (&other.entry.site, rule.entry.source) else {
            return None;
        };
        insert_item_before(entry, &entry_yaml(&rule.entry.selector, rule.rule_type, &item))?
    };
    Some(vec![insertion, remove(rule, settings)?])
}

/// An item of an Application's ignoreDifferences, with these list items.
fn entry_yaml(selector: &Selector, rule_type: RuleType, items: &str) -> String {
    entry_with_lists(selector, &format!("{}:\n{items}", rule_type.list_name()))
}

fn entry_with_lists(selector: &Selector, lists: &str) -> String {
    let Selector { group, kind, name, namespace } = selector;
    let fields = [("group", group), ("kind", kind), ("name", name), ("namespace", namespace)];
    let given = fields.iter().filter(|(_, text)| !text.is_empty());
    let fields: String = given.map(|(field, text)| format!("{field}: {}\n", scalar(text))).collect();
    format!("-{}", &indent(&format!("{fields}{lists}"))[1..])
}

/// Entries as the items of a list, with each reason in a comment.
pub(crate) fn entries_yaml(entries: &[NewEntry]) -> String {
    let entry = |NewEntry { selector, rules }: &NewEntry| {
        let mut rules = Vec::from_iter(rules);
        rules.sort_by_key(|(rule, _)| rule.rule_type);
        let mut lists = String::new();
        for list in rules.chunk_by(|left, right| left.0.rule_type == right.0.rule_type) {
            lists += &format!("{}:\n", list[0].0.rule_type.list_name());
            lists.extend(list.iter().map(|(rule, reason)| format!("# {reason}\n- {}\n", scalar(&rule.text))));
        }
        entry_with_lists(selector, &lists)
    };
    entries.iter().map(entry).collect()
}

/// The YAML to copy into an Application's `spec`, or into the ApplicationSet that makes it.
pub(crate) fn entries_snippet(entries: &[NewEntry], settings: &Settings) -> String {
    let yaml = entries_yaml(entries);
    let application = &settings.application;
    let warning = if application.why_edits_reach_all().is_some() { REACHES_ALL } else { "" };
    let patch = application.patch(&ENTRY_LIST, &[ListChange::Append(&yaml)]);
    format!("{warning}{}", patch.map_or_else(|| format!("ignoreDifferences:\n{yaml}"), |patch| patch.snippet))
}

/// Adds entries to the Application in use: in its templatePatch, its list, or else a document of their own.
pub(crate) fn add_entries(entries: &[NewEntry], end: ListEnd, settings: &Settings, input: &InputText) -> Edit {
    let yaml = entries_yaml(entries);
    let application = &settings.application;
    let change = if end == ListEnd::First { ListChange::Prepend(&yaml) } else { ListChange::Append(&yaml) };
    if let Some(patch) = application.patch(&ENTRY_LIST, &[change]) {
        return patch.edit;
    }
    let first = application.entry_list().and_then(|list| list.members().into_iter().next());
    let in_list = match first {
        Some(first) if end == ListEnd::First => insert_item_before(&first, &yaml),
        _ => application.append_entry(&yaml),
    };
    in_list.unwrap_or_else(|| input.add_document(&format!("ignoreDifferences:\n{yaml}")))
}

/// Takes a rule out, and with it the list and the entry that it would leave empty.
pub(crate) fn remove(rule: &Rule, settings: &Settings) -> Option<Edit> {
    let item = rule.node.as_ref().filter(|item| item.style() != Style::Alias)?;
    let is_last = settings.rules.iter().filter(|other| Rc::ptr_eq(&other.entry, &rule.entry)).count() == 1;
    let list = item.parent().filter(|list| list.value().items().len() == 1);
    match &rule.entry.site {
        Site::Fields(entry) | Site::SplitKey(entry) if is_last => Some(entry.remove()),
        _ => Some(list.as_ref().unwrap_or(item).remove()),
    }
}

/// Makes an entry select what `wanted` does.
pub(crate) fn select(entry: &Entry, wanted: &Selector) -> Vec<Edit> {
    let joined = |separator: &str| match (wanted.group.as_str(), wanted.kind.as_str()) {
        ("*", "*") if separator == "_" => "all".into(),
        ("", kind) => kind.into(),
        (group, kind) => format!("{group}{separator}{kind}"),
    };
    match &entry.site {
        Site::SplitKey(node) => {
            let start: Vec<_> = node.key().splitn(4, '.').take(3).collect();
            vec![node.rename(&format!("{}.{}", start.join("."), joined("_")))]
        }
        Site::OldKey(node) => vec![node.rename(&joined("/"))],
        Site::Fields(map) => {
            let fields = [
                ("group", &wanted.group),
                ("kind", &wanted.kind),
                ("name", &wanted.name),
                ("namespace", &wanted.namespace),
            ];
            let changed = fields.into_iter().filter(|(name, text)| map.value()[*name].text() != text.as_str());
            let edit = |(name, text): (&str, &String)| match map.get(name) {
                Some(field) if text.is_empty() && name != "group" => Some(field.remove()),
                Some(field) => Some(field.set_text(text)),
                None => map.get("kind").or(map.members().into_iter().next()).map(|next| next.insert_before(name, text)),
            };
            changed.filter_map(edit).collect()
        }
        Site::Nowhere => Vec::new(),
    }
}

impl NewRule {
    fn item(&self) -> String {
        format!("# {REASON_PROMPT}\n- {}\n", scalar(&self.rule.text))
    }

    fn entry(&self) -> String {
        entry_yaml(&self.selector, self.rule.rule_type, &self.item())
    }

    /// A manager rule works only under a key with the underscore, also for the core group.
    fn config_map_key(&self) -> String {
        let Selector { group, kind, .. } = &self.selector;
        let has_group = !group.is_empty() || self.rule.rule_type == RuleType::ManagedFieldsManager;
        format!("resource.customizations.ignoreDifferences.{group}{}{kind}", if has_group { "_" } else { "" })
    }

    /// The YAML to copy into an Application's `spec` or into argocd-cm's `data`.
    pub(crate) fn snippet(&self, source: RuleSource) -> String {
        if source == RuleSource::Application {
            return format!("ignoreDifferences:\n{}", self.entry());
        }
        format!(
            "{}: |\n{}",
            self.config_map_key(),
            indent(&format!("{}:\n{}", self.rule.rule_type.list_name(), self.item()))
        )
    }

    /// The map of lists that the rule would join: that of an entry with the same selector.
    fn own_entry(&self, source: RuleSource, settings: &Settings) -> Option<Node> {
        let is_same = |rule: &&Rule| {
            let other = &rule.entry.selector;
            let is_same_kind = other.group == self.selector.group && other.kind == self.selector.kind;
            let is_same_entry = if source == RuleSource::Application { *other == self.selector } else { is_same_kind };
            is_same_entry && rule.entry.source == source && rule.is_for_diff() && rule.unused.is_none()
        };
        let with_rules = settings.rules.iter().filter(is_same).find_map(|rule| rule.node.as_ref()?.parent()?.parent());
        if with_rules.is_some() || source == RuleSource::Application {
            return with_rules;
        }
        let key_without_rules = settings.installation.config_map.as_ref()?.get(&self.config_map_key())?;
        read(&key_without_rules.content()).documents.into_iter().next()
    }

    /// Ways to add the rule, the tidiest first. After the others is tidier than before them, which is needed where
    /// one of them removes what this rule selects by. The last way adds a document of its own.
    pub(crate) fn insertions(&self, source: RuleSource, settings: &Settings, input: &InputText) -> Vec<Insertion> {
        let application = &settings.application;
        let mut insertions = Vec::new();
        let mut snippet = self.snippet(source);
        if source == RuleSource::Application && application.generated().is_some() {
            insertions = self.insertions_in_patch(settings);
            snippet.insert_str(0, REACHES_ALL);
        }
        let entry = self.own_entry(source, settings);
        let key = entry.as_ref().map(|entry| list_key(entry, self.rule.rule_type)).unwrap_or_default();
        let before_first = |list: Option<Node>, yaml: &str| insert_item_before(list?.members().first()?, yaml);
        let mut edits = vec![
            entry.as_ref().and_then(|entry| entry.append_at(&[&key], &self.item())),
            before_first(entry.and_then(|entry| entry.get(&key)), &self.item()),
        ];
        if source == RuleSource::Application {
            edits.push(application.append_entry(&self.entry()));
            edits.push(before_first(application.entry_list(), &self.entry()));
        } else {
            let mut keys = settings.installation.config_map.iter().flat_map(|data| data.values());
            edits.push(keys.find_map(|key| key.parent()?.append(&snippet)));
        }
        edits.push(Some(input.add_document(&self.snippet(source))));
        insertions.extend(edits.into_iter().flatten().map(|edit| Insertion { edit, snippet: snippet.clone() }));
        insertions
    }

    fn insertions_in_patch(&self, settings: &Settings) -> Vec<Insertion> {
        let application = &settings.application;
        let warning = if application.can_be_singled_out() { "" } else { REACHES_ALL };
        let entry = self.entry();
        [ListChange::Append(&entry), ListChange::Prepend(&entry)]
            .into_iter()
            .filter_map(|change| application.patch(&ENTRY_LIST, &[change]))
            .map(|patch| Insertion { edit: patch.edit, snippet: format!("{warning}{}", patch.snippet) })
            .collect()
    }
}
