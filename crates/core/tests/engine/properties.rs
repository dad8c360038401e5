//! What holds for any input.

use std::cell::RefCell;

use driftlens_core::{Engine, evaluate, scenario_file};
use driftlens_manifest::{Path, Source, Step, Value, read, to_yaml};
use driftlens_model::{Input, Parts, Rule, Scenario, Side};
use proptest::{prelude::*, sample::Index, test_runner::TestRunner};

use crate::{
    advice::propose,
    support::{project_path, scenario, seeded},
};

fn files(folder: &str) -> Vec<String> {
    let mut paths: Vec<_> =
        std::fs::read_dir(project_path(folder)).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

const SPLINTERS: [&str; 24] = [
    "", "\n", " ", "\t", "- ", ": ", "#", "|", "\"", "'", "[", "]", "{", "*", "&a ", "<<: ", "---\n", "```\n",
    "\u{a0}", "😀", "\r", "/0", "[]", "~1",
];

/// An example in which stretches of the inputs are replaced by pieces of syntax.
fn mangled() -> impl Strategy<Value = Scenario> {
    let examples: Vec<_> = files("web/examples").iter().map(|text| scenario_file::read(text).unwrap()).collect();
    let cut = (0..3usize, any::<Index>(), 0..12usize, prop::sample::select(&SPLINTERS[..]));
    (prop::sample::select(examples), prop::collection::vec(cut, 1..4)).prop_map(|(mut scenario, cuts)| {
        for (input, at, length, splinter) in cuts {
            let text = scenario.text_mut(Input::ALL[input]);
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            text.replace_range(start..text.floor_char_boundary(start + length), splinter);
        }
        scenario
    })
}

#[test]
fn no_mangled_input_panics_and_an_engine_with_a_memory_answers_as_a_fresh_one() {
    let engine = RefCell::new(Engine::default());
    let result = TestRunner::new(seeded(300)).run(&mangled(), |scenario| {
        let engine = &mut engine.borrow_mut();
        let report = evaluate(&scenario);
        let early = engine.verdicts(&scenario, Parts::ALL);
        prop_assert_eq!((&early.app, &early.unreadable), (&report.app, &report.unreadable));
        let without_lines = |rule: &Rule| Rule { erases: Vec::new(), ..rule.clone() };
        prop_assert_eq!(early.rules, Vec::from_iter(report.rules.iter().map(without_lines)));
        for (early, whole) in early.resources.iter().zip(&report.resources) {
            let without_lines = |side| Side { erased: Vec::new(), erased_for_updates: Vec::new(), ..side };
            prop_assert_eq!(&early.live, &whole.live.clone().map(without_lines));
            let mut without_cures = whole.comparison.clone();
            without_cures.iter_mut().flat_map(|own| &mut own.diagnoses).for_each(|diagnosis| diagnosis.cures.clear());
            prop_assert_eq!(&early.comparison, &without_cures);
        }
        engine.evaluate(&scenario, Parts::default());
        engine.try_next_fix(&scenario);
        prop_assert_eq!(&engine.evaluate(&scenario, Parts::ALL), &report);
        for place in report.findings.iter().filter_map(|finding| finding.place) {
            prop_assert!(place.start() <= place.end());
            let _ = engine.propose_rule(&scenario, place);
        }
        Ok(())
    });
    result.unwrap();
}

/// The value with each list turned by some items.
fn shuffled(value: &Value, turn: usize) -> Value {
    match value {
        Value::List(items) => (0..items.len()).map(|at| shuffled(&items[(at + turn) % items.len()], turn)).collect(),
        Value::Map(_) => value.entries().iter().map(|(key, member)| (key.clone(), shuffled(member, turn))).collect(),
        scalar => scalar.clone(),
    }
}

fn moved(value: &Value, path: &Path, turn: usize) -> Path {
    let step = |(depth, step): (usize, &Step)| match (step, value.at(&path[..depth]).unwrap().items().len()) {
        (Step::Index(index), length) => Step::Index((index + length - turn % length) % length),
        (key, _) => key.clone(),
    };
    path.iter().enumerate().map(step).collect()
}

#[test]
fn a_proposed_rule_erases_its_node_and_nothing_else_in_any_order_of_keyed_lists() {
    let mut engine = Engine::default();
    for text in files("tests/conformance/resources") {
        let root = read(&Source::new(Input::Live, text.as_str())).documents.remove(0);
        for node in root.descendants().skip(1) {
            let path = node.path_from(&root);
            let place = node.place();
            let proposal = propose(&mut engine, &scenario("", &text), place.line, place.column);
            assert_eq!(proposal.pointer, path.to_string());
            let is_keyed = !proposal.caveats.iter().any(|caveat| caveat.contains("no key"));
            assert!(is_keyed || !text.contains("kind: Deployment"), "every list of the Deployment has a key: {path}");
            for (turn, placement) in [
                (0, &proposal.application),
                (usize::from(is_keyed) * (1 + place.line as usize % 2), &proposal.argocd_cm),
            ] {
                let with_rule = scenario("", &to_yaml(&shuffled(root.value(), turn))).edited(&placement.edits);
                let report = engine.evaluate(&with_rule, Parts::default());
                let erased = read(&Source::new(Input::Live, with_rule.live.as_str())).documents[0].at(&moved(
                    root.value(),
                    &path,
                    turn,
                ));
                assert_eq!(report.rules[0].erases, [erased.unwrap().place()], "{}", proposal.text);
            }
        }
    }
}
