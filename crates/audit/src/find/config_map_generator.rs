//! argocd-cm and argocd-cmd-params-cm, where a kustomization's `configMapGenerator` makes them.

use driftlens_manifest::{Node, Source, Value};
use driftlens_model::Place;

use super::Skip;
use crate::{
    Checkout, File,
    checkout::{Location, folder_of, name_of},
    document::Document,
};

const NAMES: [&str; 2] = ["argocd-cm", "argocd-cmd-params-cm"];
/// How the keys start that can bear on a comparison. Others may hold credentials, and are left where they are.
const KEY_STARTS: [&str; 4] = ["resource.", "application.", "controller.", "installationID"];

/// What the generators of one kustomization make.
pub(super) struct Generated<'a> {
    /// The `data` of each ConfigMap.
    pub(super) config_maps: Vec<Document<'a>>,
    /// The files that went into those. By themselves they mean nothing.
    pub(super) inputs: Vec<&'a str>,
    pub(super) skips: Vec<Skip<'a>>,
    /// The kustomization, with spaces in the place of those generators.
    pub(super) rest: Document<'a>,
}

/// One key of a ConfigMap.
struct Pair<'a> {
    key: String,
    start: Location<'a>,
    /// The lines of its value, each with where it starts.
    lines: Vec<(String, Location<'a>)>,
}

/// Nothing, if the kustomization makes neither ConfigMap.
pub(super) fn read<'a>(kustomization: &Document<'a>, checkout: &'a Checkout) -> Option<Generated<'a>> {
    let mut generators = kustomization.root()?.get("configMapGenerator")?.members();
    generators.retain(|generator| NAMES.contains(&generator.value()["name"].text()));
    if generators.is_empty() {
        return None;
    }
    let mut reader = Reader { kustomization, checkout, inputs: Vec::new(), skips: Vec::new() };
    let config_maps = generators.iter().filter_map(|generator| reader.config_map(generator)).collect();
    Some(Generated {
        config_maps,
        inputs: reader.inputs,
        skips: reader.skips,
        rest: without(kustomization, &generators),
    })
}

fn without<'a>(kustomization: &Document<'a>, generators: &[Node]) -> Document<'a> {
    let mut text = kustomization.text.to_string();
    for span in generators.iter().map(Node::value_span) {
        let blank = String::from_iter(text[span.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        text.replace_range(span, &blank);
    }
    Document::adapted(kustomization.file, kustomization.first_line, text)
}

fn is_setting(key: &str) -> bool {
    KEY_STARTS.iter().any(|start| key.starts_with(start))
}

/// Kustomize takes one pair of quotes from around a literal's value.
fn unquoted(value: &str) -> Option<&str> {
    ['"', '\''].into_iter().find_map(|quote| value.strip_prefix(quote)?.strip_suffix(quote))
}

struct Reader<'a, 'k> {
    kustomization: &'k Document<'a>,
    checkout: &'a Checkout,
    inputs: Vec<&'a str>,
    skips: Vec<Skip<'a>>,
}

impl<'a> Reader<'a, '_> {
    fn config_map(&mut self, generator: &Node) -> Option<Document<'a>> {
        let listed = |key| generator.get(key).map(|list| list.members()).unwrap_or_default();
        let mut pairs = Vec::from_iter(listed("literals").iter().filter_map(|item| self.literal(item)));
        pairs.extend(listed("files").iter().filter_map(|item| self.file(item)));
        for item in listed("envs").into_iter().chain(generator.get("env")) {
            pairs.extend(self.environment(&item));
        }
        pairs.retain(|pair| is_setting(&pair.key));
        if pairs.is_empty() {
            return None;
        }
        let start = self.location(generator.value_place());
        let mut document = Document::adapted(start.file, start.line, String::new());
        document.push_line(0, "data:", start);
        for Pair { key, start, lines } in pairs {
            document.push_line(2, &format!("{}: |2-", driftlens_manifest::to_json(&Value::from(key))), start);
            for (line, start) in lines {
                document.push_line(4, &line, start);
            }
        }
        Some(document)
    }

    fn location(&self, place: Place) -> Location<'a> {
        self.kustomization.location(place.line, place.column)
    }

    /// `KEY=VALUE`.
    fn literal(&self, item: &Node) -> Option<Pair<'a>> {
        let content = item.content();
        let (key, written) = content.text().split_once('=')?;
        let (value, offset) = match unquoted(written) {
            Some(value) => (value, key.len() + 2),
            None => (written, key.len() + 1),
        };
        Some(Pair { key: key.into(), start: self.start_in(&content, 0), lines: self.lines_in(&content, value, offset) })
    }

    fn start_in(&self, content: &Source, offset: usize) -> Location<'a> {
        self.location(content.place(offset..offset + 1))
    }

    fn lines_in(&self, content: &Source, value: &str, mut offset: usize) -> Vec<(String, Location<'a>)> {
        let mut lines = Vec::new();
        for line in value.split_inclusive('\n') {
            lines.push((line.trim_end_matches(['\r', '\n']).into(), self.start_in(content, offset)));
            offset += line.len();
        }
        lines
    }

    /// `KEY=PATH`, or a path whose last name is the key.
    fn file(&mut self, item: &Node) -> Option<Pair<'a>> {
        let written = item.value().text();
        let (key, path) = written.split_once('=').unwrap_or((name_of(written), written));
        if !is_setting(key) {
            return None;
        }
        let mut pair = Pair { key: key.into(), start: self.location(item.value_place()), lines: Vec::new() };
        // Of a script in Lua, it only counts that there is one.
        if key.contains(".health.") || key.contains(".actions.") {
            return Some(pair);
        }
        let holds_rules = key == "resource.customizations" || key.starts_with("resource.customizations.ignore");
        let (file, text) = self.input(item, path, holds_rules)?;
        pair.lines.extend(text.lines().zip(1..).map(|(text, line)| (text.into(), Location { file, line, column: 1 })));
        Some(pair)
    }

    /// A file with one `KEY=VALUE` on each line.
    fn environment(&mut self, item: &Node) -> Vec<Pair<'a>> {
        let Some((file, text)) = self.input(item, item.value().text(), false) else { return Vec::new() };
        let pair = |(content, line): (&str, u32)| {
            let (key, value) = content.split_once('=')?;
            let value_start = Location { file, line, column: key.encode_utf16().count() as u32 + 2 };
            let lines = vec![(value.into(), value_start)];
            Some(Pair { key: key.trim_start().into(), start: Location { file, line, column: 1 }, lines })
        };
        text.lines().zip(1..).filter_map(pair).collect()
    }

    /// The path and the text of a file that an item names. Without a text, the kustomization counts as skipped.
    fn input(&mut self, item: &Node, path: &str, holds_rules: bool) -> Option<(&'a str, &'a str)> {
        let file = self.checkout.file_in(folder_of(self.kustomization.file), path);
        let Some((file, text)) = file.zip(file.and_then(File::text)) else {
            let reason = format!("It takes settings from `{path}`, which is missing or of a kind that is not read.");
            let skip = Skip::new(self.location(item.value_place()), reason);
            self.skips.push(Skip { has_unchecked_rules: holds_rules, ..skip });
            return None;
        };
        self.inputs.push(&file.path);
        Some((&file.path, text))
    }
}
