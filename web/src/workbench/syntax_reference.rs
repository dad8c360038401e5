//! How to write the three types of rule, in short.

use leptos::prelude::*;

use crate::components::Prose;

/// A rule as it is written, and what it erases.
type Entry = (&'static str, &'static str);

const POINTERS: &[Entry] = &[
    ("/spec/replicas", "A field, with all that is below it."),
    ("/spec/ports/0/nodePort", "In a list’s first item. There is no `*`: use jq."),
    ("/metadata/labels/example.com~1tier", "In a key, `/` is `~1` and `~` is `~0`."),
];
const JQ: &[Entry] = &[
    (".spec.replicas", "A field. Argo CD runs `del(…)` around it."),
    (".metadata.labels[\"example.com/tier\"]", "A key with a dot, a slash or a dash."),
    (".spec.ports[].nodePort", "In every item of a list."),
    (".spec.ports[] | select(.name == \"web\")", "Items by their value. Compare with `==`."),
    (".webhooks[]?.clientConfig.caBundle", "`?` goes on where the list is missing."),
    (".spec.replicas, .spec.paused", "Several paths at once."),
];
const MANAGERS: &[Entry] =
    &[("kube-controller-manager", "Whatever it owns. Needs desired, and live with its managedFields.")];

/// The reference.
#[component]
pub fn SyntaxReference() -> impl IntoView {
    view! {
        <section class="syntax-reference" aria-label="Syntax reference" tabindex="0">
            <RuleType list="jsonPointers" entries=POINTERS />
            <RuleType list="jqPathExpressions" entries=JQ />
            <RuleType list="managedFieldsManagers" entries=MANAGERS />
            <p class="hint">"Ctrl+Space completes keys, kinds, paths and managers."</p>
        </section>
    }
}

#[component]
fn RuleType(list: &'static str, entries: &'static [Entry]) -> impl IntoView {
    let entry = |&(rule, meaning): &Entry| view! { <dt><code>{rule}</code></dt> <dd><Prose text=meaning /></dd> };
    view! {
        <h3>{list}</h3>
        <dl>{entries.iter().map(entry).collect_view()}</dl>
    }
}
