//! Writes the `templatePatch` that changes a single Application.

use driftlens_manifest::{Path, Style, Value, scalar_to_yaml, to_yaml};
use driftlens_model::Edit;

use super::{ApplicationSet, Generated};
use driftlens_jq::is_identifier;

/// The string parameters that a template can name, with the most telling first.
fn leaves(parameters: &Value) -> Vec<Path> {
    fn visit(value: &Value, path: &Path, found: &mut Vec<Path>) {
        for (key, member) in value.entries().iter().filter(|(key, _)| is_identifier(key)) {
            if member.as_str().is_some() {
                found.push(path.join(&**key));
            }
            visit(member, &path.join(&**key), found);
        }
    }
    let mut found = vec![Path::of(&["name"]), Path::of(&["path", "basename"])];
    visit(parameters, &Path::default(), &mut found);
    found.truncate(24);
    found
}

impl ApplicationSet {
    /// A condition that holds for one Application and no other.
    fn condition(&self, own: &Generated) -> Option<String> {
        let mut leaves = leaves(&own.parameters);
        leaves.retain(|path| {
            self.applications
                .iter()
                .all(|other| other.parameters.at(path).is_some_and(|value| value.as_str().is_some()))
        });
        let pairs = leaves.iter().flat_map(|first| leaves.iter().map(move |second| vec![first, second]));
        let holds = |other: &&Generated, paths: &[&Path]| {
            paths.iter().all(|path| other.parameters.at(path) == own.parameters.at(path))
        };
        let paths = leaves
            .iter()
            .map(|only| vec![only])
            .chain(pairs)
            .find(|paths| self.applications.iter().filter(|other| holds(other, paths)).count() == 1)?;
        let test =
            |path: &Path| Some(format!("eq {} {}", path.to_string().replace('/', "."), own.parameters.at(path)?));
        match paths[..] {
            [first, second] => Some(format!("and ({}) ({})", test(first)?, test(second)?)),
            _ => test(paths[0]),
        }
    }

    /// The templatePatch that gives one Application a list in its `spec`, and leaves the others as they are.
    ///
    /// A patch replaces a list whole, so `items` must be all of it. They are YAML, and may have comments.
    pub(crate) fn patch_for(&self, own: &Generated, keys: &[&str], items: &str) -> Option<(Edit, String)> {
        const STAND_IN: &str = "driftlens-items";
        if !self.is_go {
            return None;
        }
        let opening = format!("{{{{- if {} }}}}\n", self.condition(own)?);
        let so_far = own.patch.as_ref().map_or(&Value::Null, |patch| &patch.value);
        let list: Value = if items.is_empty() { Vec::new() } else { vec![STAND_IN.into()] }.into();
        let expand = |line: &str| match line.strip_suffix(&format!("- {STAND_IN}")) {
            Some(indentation) => items.lines().map(|item| format!("{indentation}{item}\n")).collect(),
            None => format!("{line}\n"),
        };
        let branch: String = to_yaml(&so_far.with(&[&["spec"], keys].concat(), list)).lines().map(expand).collect();
        let node = self.spec.get("templatePatch");
        let old = node.as_ref().map_or("", |node| node.value().text());
        // A branch that was written here before is replaced, not wrapped again.
        let own_branch = old
            .strip_prefix(&opening)
            .and_then(|rest| rest.find("{{- e").filter(|end| rest.find("{{") == Some(*end)).map(|end| &rest[end..]));
        let ending = match own_branch {
            Some(ending) => ending.into(),
            None if old.trim().is_empty() => "{{- end }}".into(),
            None => format!("{{{{- else }}}}\n{}\n{{{{- end }}}}", old.trim_end()),
        };
        let text = format!("{opening}{}{}", branch.replace("{{", "{{ `{{` }}"), ending.trim_end());
        let snippet = text.lines().fold("templatePatch: |".to_owned(), |block, line| format!("{block}\n  {line}"));
        let edit = match node {
            Some(node) if self.spec.style() == Style::Block => {
                let indentation = " ".repeat(node.span().start - node.source().line_at(node.span().start).start);
                node.source().edit(node.span(), &snippet.replace('\n', &format!("\n{indentation}")))
            }
            Some(node) => node.source().edit(node.value_span(), &scalar_to_yaml(&text.into())),
            None => self.spec.append(&snippet)?,
        };
        Some((edit, snippet + "\n"))
    }
}
