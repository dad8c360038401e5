//! A setting has a form that Argo CD or the API server refuses.
//!
//! In argocd-cm, one such value makes Argo CD refuse all resource customizations, and every Application shows a
//! comparison error. An Application with one cannot be created.
//!
//! ```yaml
//! rules: |
//!   resource.customizations.ignoreDifferences.apps_Deployment: |
//!     jsonPointers: /spec/replicas
//! ```

use driftlens_manifest::{Node, Style, Value};

use super::{Context, Scope};
use crate::{
    finding::{FindingBuilder, Findings, error},
    read::{Problem, outline::WHOLE_NUMBER},
    support::words::code,
};

pub(super) const SCOPE: Scope = Scope::Application;

pub(super) fn check(context: &Context<'_>, findings: &mut Findings) {
    findings.extend(context.app.problems().filter_map(|problem| match problem {
        Problem::WrongType { node, expected } => Some(wrong_type(node, expected)),
        Problem::NoKind(entry) => Some(no_kind(entry)),
        Problem::BadGroupKind { node, written } => Some(group_kind(node, written)),
        Problem::BadKeyCharacters(node) => Some(key_characters(node)),
        _ => None,
    }));
}

fn wrong_type(node: &Node, expected: &str) -> FindingBuilder {
    let subject = if node.key().is_empty() { "This".into() } else { code(node.key()) };
    let source = node.source();
    let span = node.value_span();
    let written = &source.text()[span.clone()];
    let problem = |advice: &str| {
        let message =
            format!("{subject} is {} and must be {expected}, so it is refused.{advice}", node.value().description());
        error(node.key_place(), message)
    };
    match (node.value(), expected) {
        (Value::String(text), WHOLE_NUMBER) if text.parse::<i64>().is_ok() => {
            problem(" Leave out the quotes.").fix("Remove the quotes", [source.edit(span, text)])
        }
        (Value::String(text), "a boolean") if matches!(&**text, "true" | "false") => {
            problem(" Leave out the quotes.").fix("Remove the quotes", [source.edit(span, text)])
        }
        (Value::Bool(true), "a map") if node.key() == "automated" => {
            problem(" To turn it on, write `automated: {}`.").fix("Write `{}`", [source.edit(span, "{}")])
        }
        (Value::Map(_) | Value::List(_), "a string") if node.key().is_empty() => {
            problem(" An expression with `: ` in it needs single quotes around it.").fix(
                "Put it in quotes",
                (!written.contains('\n')).then(|| source.edit(span, &format!("'{}'", written.replace('\'', "''")))),
            )
        }
        (Value::Map(_) | Value::List(_), "a string") => {
            let colon = node.lead_span().end + 1;
            problem(" Its YAML goes into a string: write `|` after the colon.")
                .fix("Add `|`", (node.style() == Style::Block).then(|| source.edit(colon..colon, " |")))
        }
        (_, "a string") => {
            problem(" Put it in quotes.").fix("Put it in quotes", [source.edit(span, &format!("\"{written}\""))])
        }
        (Value::String(_), "a list") if matches!(node.style(), Style::Literal | Style::Folded) => {
            problem(" Leave out the `|`.")
                .fix("Remove `|`", [source.edit(span.start - 1..source.line_at(span.start).end, "")])
        }
        (Value::String(text), "a list") => problem(" Write it as a list of one.")
            .fix("Make it a list", [source.edit(span, &format!("['{}']", text.replace('\'', "''")))]),
        (Value::Map(_), "a list") => problem(" Start each item with a dash."),
        (Value::List(_), "a map") if written.contains("jsonPointers") || written.contains("jqPathExpressions") => {
            problem(" Here the lists `jsonPointers` and `jqPathExpressions` stand directly, with no dash before them.")
        }
        _ => problem(""),
    }
}

fn no_kind(entry: &Node) -> FindingBuilder {
    let message =
        "This item has no `kind`, so the API server refuses the Application. For every kind, write `kind: '*'`.";
    error(entry.key_place(), message)
}

fn group_kind(node: &Node, written: &str) -> FindingBuilder {
    let message = format!(
        "The key must end in `GROUP_KIND`, `KIND` or `all`, not in {}. Argo CD refuses all customizations for it.",
        code(written)
    );
    error(node.key_place(), message)
}

fn key_characters(node: &Node) -> FindingBuilder {
    let advice = match node.key() {
        key if key.contains('*') => {
            " For every kind, end the key in `all`. Other globs work only in an Application or the old `resource.customizations` key."
        }
        key if key.contains('/') => " Join group and kind with `_`.",
        _ => "",
    };
    let message = format!(
        "A ConfigMap's key can only have letters, digits, `-`, `_` and `.`, so the API server refuses this one.{advice}"
    );
    let key = node.key().replace('/', "_").replace("*_*", "all");
    error(node.key_place(), message).fix(format!("Rename to {}", code(&key)), [node.rename(&key)])
}
