//! Dependencies point one way: no import circle joins two folders or top-level modules of a crate, nor two sub-folders
//! of a folder. The files of one folder may use each other, and test code may use anything.

mod modules;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::modules::{Crate, ModulePath};

/// Which child of a module uses which other, with one file that does.
type Graph = BTreeMap<(String, String), String>;

/// A graph for each module, of the uses among its children.
fn graphs(krate: &Crate) -> BTreeMap<ModulePath, Graph> {
    let mut graphs: BTreeMap<ModulePath, Graph> = BTreeMap::new();
    for (user, used) in krate.uses() {
        let shared = user.iter().zip(&used).take_while(|(left, right)| left == right).count();
        if let (Some(from), Some(to)) = (user.get(shared), used.get(shared)) {
            let graph = graphs.entry(user[..shared].to_vec()).or_default();
            graph.entry((from.clone(), to.clone())).or_insert(format!("{} uses {}", user.join("::"), used.join("::")));
        }
    }
    graphs
}

fn reachable<'a>(graph: &'a Graph, start: &'a str) -> BTreeSet<&'a str> {
    let mut found = BTreeSet::new();
    let mut pending = vec![start];
    while let Some(node) = pending.pop() {
        for (from, to) in graph.keys() {
            if from == node && found.insert(to.as_str()) {
                pending.push(to);
            }
        }
    }
    found
}

/// Each forbidden circle, as the uses that form it.
fn circles(krate: &Crate) -> BTreeSet<Vec<String>> {
    let mut circles = BTreeSet::new();
    for (parent, graph) in &graphs(krate) {
        for (start, _) in graph.keys() {
            let mut members = reachable(graph, start);
            members.retain(|member| reachable(graph, member).contains(start.as_str()));
            let is_layer = |member: &&&str| parent.is_empty() || krate.is_folder(parent, member);
            if members.iter().filter(is_layer).count() > 1 {
                let inside =
                    graph.iter().filter(|((from, to), _)| members.contains(&**from) && members.contains(&**to));
                circles.insert(inside.map(|(_, example)| example.clone()).collect());
            }
        }
    }
    circles
}

fn read_crate(sources: &Path) -> anyhow::Result<Crate> {
    let mut krate = Crate::default();
    for entry in WalkDir::new(sources).sort_by_file_name() {
        let path = entry?.into_path();
        let relative = path.strip_prefix(sources)?;
        if path.extension().is_some_and(|extension| extension == "rs") && !relative.starts_with("bin") {
            krate.add_file(relative, &fs::read_to_string(&path)?)?;
        }
    }
    Ok(krate)
}

#[test]
fn no_crate_has_an_import_circle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
    let mut crates: Vec<PathBuf> =
        fs::read_dir(root.join("crates")).unwrap().map(|entry| entry.unwrap().path()).collect();
    crates.push(root.join("web"));
    let mut report = String::new();
    for folder in crates.iter().filter(|folder| folder.join("Cargo.toml").exists()) {
        for circle in circles(&read_crate(&folder.join("src")).unwrap()) {
            report += &format!("A circle in {}:\n  {}\n", folder.display(), circle.join("\n  "));
        }
    }
    assert!(report.is_empty(), "\n{report}");
}

fn has_circle(files: &[(&str, &str)]) -> bool {
    let mut krate = Crate::default();
    for (path, text) in files {
        krate.add_file(Path::new(path), text).expect("the sample is Rust");
    }
    !circles(&krate).is_empty()
}

#[test]
fn every_way_to_name_another_module_counts() {
    let with = |text| {
        let root = ("lib.rs", "pub use a::A; pub use a::inner::*;");
        has_circle(&[root, ("a/mod.rs", "use crate::b::B;"), ("a/inner.rs", "pub fn f() {}"), ("b.rs", text)])
    };
    assert!(!with("use std::a::A; use crate::Unknown;"));
    assert!(with("use crate::{a::{self, A as Other}};"));
    assert!(with("fn g() -> Vec<super::a::A> {}"));
    assert!(with("use crate::A;"));
    assert!(with("fn g() { crate::f() }"));
    assert!(with("fn g() { view! { <p>{crate::a::A}</p> } }"));
    assert!(!with("#[cfg(test)] mod tests { use crate::a::A; }"));
}

#[test]
fn files_of_a_folder_may_use_each_other_and_its_sub_folders_may_not() {
    assert!(!has_circle(&[("a/x.rs", "use super::y::Y;"), ("a/y.rs", "use super::x::X;")]));
    assert!(has_circle(&[("a/x/mod.rs", "use super::y::Y;"), ("a/y/mod.rs", "use super::x::X;")]));
}

#[test]
fn a_circle_may_pass_through_a_third_module() {
    assert!(has_circle(&[("a.rs", "use crate::b;"), ("b.rs", "use crate::c;"), ("c.rs", "use crate::a;")]));
    assert!(!has_circle(&[("a.rs", "use crate::{b, c};"), ("b.rs", "use crate::c;"), ("c.rs", "")]));
}
