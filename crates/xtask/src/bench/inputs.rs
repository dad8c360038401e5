//! The benchmark's own inputs. They are the same on every run.

use std::collections::BTreeSet;
use std::fmt::Write;

const DESIRED: &str = include_str!("../../data/desired.yaml");
const LIVE: &str = include_str!("../../data/live.yaml");

const CRD_HEAD: &str = "apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: pipelines.example.com
spec:
  group: example.com
  names: {kind: Pipeline, plural: pipelines}
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        properties:
";
const CRD_KEY: &str = "apiextensions.k8s.io_CustomResourceDefinition";
/// The keys that lead from a CRD's version to its fields.
const SCHEMA_KEYS: [&str; 3] = ["schema", "openAPIV3Schema", "properties"];
/// The indentation of those fields.
const SCHEMA_INDENT: usize = 10;
/// With this many objects inside each other, lines are as long and as many as those of Argo CD's ApplicationSet CRD.
const OBJECT_DEPTH: usize = 11;
const FIELDS: [&str; 6] = ["enabled", "name", "namespace", "path", "revision", "value"];

/// A manifest, and an argocd-cm with rules for it.
pub struct Sample {
    pub manifest: String,
    pub rules: String,
}

/// One live Deployment with two pointers and an expression.
pub fn deployment() -> Sample {
    let pointers = ["/spec/replicas", "/metadata/annotations/deployment.kubernetes.io~1revision"].map(String::from);
    let expressions = [r#".spec.template.spec.containers[] | select(.name == "sidecar").image"#.to_owned()];
    Sample { manifest: pairs(1).0, rules: config_map("apps_Deployment", &pointers, &expressions) }
}

/// Deployments as the cluster has them, with managedFields and last-applied, and as Git has them. The rules of
/// [`deployment`] hide two differences in each, and leave one in every tenth.
pub fn pairs(count: usize) -> (String, String) {
    let stream = |template: &str| {
        let document = |index: usize| {
            let level = if index % 10 == 9 { "debug" } else { "info" };
            template.replace("NAME", &format!("web-{index}")).replace("LEVEL_IN_USE", level)
        };
        (0..count).map(document).collect::<Vec<_>>().join("---\n")
    };
    (stream(LIVE), stream(DESIRED))
}

/// A CRD of at least this size. Half of its rules are pointers and half are jq, and each erases a field of its own.
pub fn crd(bytes: usize, rules: usize) -> Sample {
    let mut manifest = CRD_HEAD.to_owned();
    let mut leaves = Vec::new();
    for index in 0.. {
        if manifest.len() >= bytes {
            break;
        }
        object(&mut manifest, &mut vec![format!("stage{index:04}")], &mut leaves);
    }
    let chosen = (0..rules)
        .map(|rule| SCHEMA_KEYS.map(String::from).into_iter().chain(leaves[rule * leaves.len() / rules].clone()));
    let paths: Vec<Vec<String>> = chosen.map(Iterator::collect).collect();
    let pointers: Vec<_> = paths.iter().step_by(2).map(|path| format!("/spec/versions/0/{}", path.join("/"))).collect();
    let expressions: Vec<_> =
        paths.iter().skip(1).step_by(2).map(|path| format!(".spec.versions[].{}", path.join("."))).collect();
    Sample { manifest, rules: config_map(CRD_KEY, &pointers, &expressions) }
}

/// Writes the object at `path`, whose last key is its own, and notes the path to each field's `type`.
fn object(text: &mut String, path: &mut Vec<String>, leaves: &mut Vec<Vec<String>>) {
    let indent = SCHEMA_INDENT + 2 * (path.len() - 1);
    let depth = path.len().div_ceil(2);
    let line = |text: &mut String, deeper: usize, content: &str| {
        // Writing to a string cannot fail.
        let _ = writeln!(text, "{:1$}{content}", "", indent + deeper);
    };
    line(text, 0, &format!("{}:", path[path.len() - 1]));
    line(text, 2, "properties:");
    path.push("properties".into());
    for field in &FIELDS[..depth.min(FIELDS.len())] {
        line(text, 4, &format!("{field}:"));
        line(text, 6, if *field == "enabled" { "type: boolean" } else { "type: string" });
        leaves.push([&path[..], &[(*field).to_owned(), "type".into()]].concat());
    }
    let children: &[&str] = if depth == OBJECT_DEPTH {
        &[]
    } else if depth + 3 > OBJECT_DEPTH {
        &["source", "template"]
    } else {
        &["source"]
    };
    for child in children {
        path.push((*child).to_owned());
        object(text, path, leaves);
        path.pop();
    }
    path.pop();
    line(text, 2, "type: object");
}

fn config_map(kind: &str, pointers: &[String], expressions: &[String]) -> String {
    let list = |name: &str, items: &[String]| {
        items.iter().fold(format!("    {name}:\n"), |list, item| list + "    - " + item + "\n")
    };
    format!(
        "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: argocd-cm\ndata:\n  resource.customizations.ignoreDifferences.{kind}: |\n{}{}",
        list("jsonPointers", pointers),
        list("jqPathExpressions", expressions)
    )
}

/// Strings for the truth table: the manifest's first different lines, so that common ones are among them.
pub fn strings(manifest: &str, count: usize) -> Vec<&str> {
    let mut seen = BTreeSet::new();
    let lines = manifest.lines().skip(CRD_HEAD.lines().count()).map(str::trim);
    lines.filter(|line| (1..80).contains(&line.len()) && seen.insert(*line)).take(count).collect()
}

/// A scenario file's text.
pub fn scenario(rules: &str, live: &str, desired: &str, strings: &[&str]) -> String {
    let strings: Vec<_> = strings.iter().map(|text| serde_json::json!({ "text": text })).collect();
    serde_json::json!({ "version": 1, "rules": rules, "live": live, "desired": desired, "strings": strings })
        .to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_crd_has_the_size_the_lines_and_the_rules_that_are_asked_for() {
        let Sample { manifest, rules } = crd(1_400_000, 50);
        assert!((1_400_000..1_430_000).contains(&manifest.len()));
        assert!((23_000..28_000).contains(&manifest.lines().count()), "{}", manifest.lines().count());
        let different: BTreeSet<_> = rules.lines().filter(|line| line.starts_with("    - ")).collect();
        assert_eq!(different.len(), 50);
        assert_eq!(strings(&manifest, 20).len(), 20);
    }

    #[test]
    fn every_pair_has_a_name_of_its_own() {
        let (live, desired) = pairs(12);
        for text in [live, desired] {
            assert_eq!(text.lines().filter(|line| line.starts_with("  name: ")).collect::<BTreeSet<_>>().len(), 12);
        }
    }
}
