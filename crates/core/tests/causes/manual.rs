//! The end of `docs/causes.md` is made from the table. `UPDATE_DOCS=1 cargo test` writes it.

use driftlens_manifest::Value;

use crate::story::yaml;

const MARK: &str = "<!-- The rest is generated from crates/core/data/causes.yaml. -->\n";

fn codes(list: &Value) -> String {
    let code = |item: &Value| if item.text().is_empty() { "none".into() } else { format!("`{}`", item.text()) };
    Vec::from_iter(list.items().iter().map(code)).join(", ")
}

fn evidence(conditions: &Value) -> String {
    let mut parts = Vec::new();
    for key in ["signs", "manager", "neighbour", "annotation", "label", "name", "key", "value", "unless"] {
        if let Some(list) = conditions.get(key) {
            parts.push(if key == "signs" { codes(list) } else { format!("{key} {}", codes(list)) });
        }
    }
    if let Some(field) = conditions["has"].as_str() {
        parts.insert(0, format!("has `{field}`"));
    }
    let likely = if conditions["likely"].as_bool() == Some(true) { " (likely)" } else { "" };
    if parts.is_empty() { "none".into() } else { parts.join("; ") + likely }
}

fn section(entry: &Value) -> String {
    let says = entry["says"].text().replace("{fields}", "the field");
    let mut text = format!("\n### {}\n\nCause `{}`. {says}\n\n", entry["id"].text(), entry["cause"].text());
    for (heading, key) in [("Kinds", "kinds"), ("Fields", "fields")] {
        if let Some(list) = entry.get(key) {
            text += &format!("- {heading}: {}\n", codes(list));
        }
    }
    for (at, conditions) in entry["evidence"].items().iter().enumerate() {
        text += &format!("- {}: {}\n", if at == 0 { "Evidence" } else { "Or" }, evidence(conditions));
    }
    let cure = |cure: &Value| {
        cure["title"].as_str().map_or_else(|| format!("`{}`", cure["do"].text()), |title| format!("“{title}”"))
    };
    text + &format!("- Cures: {}\n", Vec::from_iter(entry["cures"].items().iter().map(cure)).join(", "))
}

#[test]
fn the_manual_has_every_entry_and_explains_every_sign() {
    let path = format!("{}/../../docs/causes.md", env!("CARGO_MANIFEST_DIR"));
    let old = std::fs::read_to_string(&path).unwrap();
    let (written, _) = old.split_once(MARK).unwrap();
    let table = yaml("data/causes.yaml");
    let page = format!("{written}{MARK}{}", table.items().iter().map(section).collect::<String>());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    assert!(std::fs::read_to_string(&path).unwrap() == page, "docs/causes.md is stale: run `UPDATE_DOCS=1 cargo test`");

    let conditions = table.items().iter().flat_map(|entry| entry["evidence"].items());
    for sign in conditions.flat_map(|own| own["signs"].items().iter().chain(own["unless"].items())) {
        assert!(written.contains(&format!("`{}`", sign.text())), "the sign {sign} is not explained");
    }
}
