//! Edits to the rules input: changing a rule or a selector, and adding a rule.

use driftlens_manifest::{Node, Style, read, scalar_to_yaml};
use driftlens_model::{Edit, Purpose, REASON_PROMPT, RuleSource, RuleType, Selector};

use super::{Entry, Rule, Settings, Site};
use crate::input::Parsed;

/// A rule to add.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct NewRule {
    pub(crate) selector: Selector,
    pub(crate) rule_type: RuleType,
    pub(crate) text: String,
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
pub(crate) fn replace(rule: &Rule, rule_type: RuleType, text: &str) -> Option<Vec<Edit>> {
    let item = rule.node.as_ref().filter(|item| item.style() != Style::Alias)?;
    let list = item.parent().filter(|list| !list.key().is_empty() && rule_type != rule.rule_type);
    let Some((body, list)) = list.and_then(|list| Some((list.parent()?, list))) else {
        return Some(vec![item.set_text(text)]);
    };
    let (key, is_alone) = (list_key(&body, rule_type), list.value().items().len() == 1);
    if is_alone && body.get(&key).is_none() {
        return Some(vec![list.rename(&key), item.set_text(text)]);
    }
    let gone = if is_alone { &list } else { item };
    let mut above =
        if is_alone { [list.comments_above(), Vec::from_iter(list.comment_beside())].concat() } else { Vec::new() };
    above.extend(item.comments_above());
    let beside = item
        .comment_beside()
        .filter(|_| list.style() == Style::Block)
        .map(|comment| format!(" {comment}"))
        .unwrap_or_default();
    let moved =
        format!("{}- {}{beside}", above.iter().map(|comment| format!("{comment}\n")).collect::<String>(), scalar(text));
    Some(vec![gone.remove(), body.append_at(&[&key], &moved)?])
}

/// Takes a rule out, and with it the list and the entry that it would leave empty.
pub(crate) fn remove(rule: &Rule, settings: &Settings) -> Option<Edit> {
    let item = rule.node.as_ref().filter(|item| item.style() != Style::Alias)?;
    let is_last = settings.rules.iter().filter(|other| std::rc::Rc::ptr_eq(&other.entry, &rule.entry)).count() == 1;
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
        format!("# {REASON_PROMPT}\n- {}\n", scalar(&self.text))
    }

    fn body(&self) -> String {
        format!("{}:\n{}", self.rule_type.list_name(), self.item())
    }

    /// As an item of an Application's ignoreDifferences.
    fn entry(&self) -> String {
        let Selector { group, kind, name, namespace } = &self.selector;
        let fields = [("group", group), ("kind", kind), ("name", name), ("namespace", namespace)];
        let fields = fields
            .iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(field, text)| format!("{field}: {}\n", scalar(text)));
        format!("-{}", &indent(&(fields.collect::<String>() + &self.body()))[1..])
    }

    /// A manager rule works only under a key with the underscore, also for the core group.
    fn config_map_key(&self) -> String {
        let has_group = !self.selector.group.is_empty() || self.rule_type == RuleType::ManagedFieldsManager;
        format!(
            "resource.customizations.ignoreDifferences.{}{}{}",
            self.selector.group,
            if has_group { "_" } else { "" },
            self.selector.kind
        )
    }

    /// The YAML to copy into an Application's `spec` or into argocd-cm's `data`.
    pub(crate) fn snippet(&self, source: RuleSource) -> String {
        match source {
            RuleSource::Application => format!("ignoreDifferences:\n{}", self.entry()),
            _ => format!("{}: |\n{}", self.config_map_key(), indent(&self.body())),
        }
    }

    /// The templatePatch that gives the rule to the Application in use alone, if an ApplicationSet makes that.
    pub(crate) fn patch(&self, source: RuleSource, settings: &Settings) -> Option<(Edit, String)> {
        settings
            .application
            .patch(&["ignoreDifferences"], |_| true, &self.entry())
            .filter(|_| source == RuleSource::Application)
    }

    /// Ways to add the rule to the rules input, the tidiest first. The last adds a document of its own.
    pub(crate) fn placements(&self, source: RuleSource, settings: &Settings, input: &Parsed) -> Vec<Edit> {
        let is_same = |rule: &&Rule| {
            let own = &rule.entry.selector;
            let is_same_kind = (&own.group, &own.kind) == (&self.selector.group, &self.selector.kind);
            let is_same_entry = is_same_kind && (source != RuleSource::Application || *own == self.selector);
            is_same_entry
                && rule.entry.source == source
                && rule.entry.purpose == Purpose::IgnoreDifferences
                && rule.unused.is_none()
        };
        let body = settings.rules.iter().filter(is_same).find_map(|rule| rule.node.as_ref()?.parent()?.parent());
        let empty_key = settings
            .config_map
            .as_ref()
            .and_then(|data| data.get(&self.config_map_key()))
            .filter(|_| source != RuleSource::Application);
        let body = body.or_else(|| read(&empty_key?.content()).documents.into_iter().next());
        let in_entry = body.and_then(|body| body.append_at(&[&list_key(&body, self.rule_type)], &self.item()));
        let in_document = match source {
            RuleSource::Application => settings.application.append_entry(&self.entry()),
            _ => settings
                .config_map
                .iter()
                .flat_map(|data| data.values())
                .find_map(|key| key.parent()?.append(&self.snippet(source))),
        };
        [
            self.patch(source, settings).map(|(edit, _)| edit),
            in_entry,
            in_document,
            Some(input.add_document(&self.snippet(source))),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
