//! One step, written out or as changes to a built-in one.

use driftlens_manifest::Node;
use driftlens_model::{
    CureKind, Input, Scenario,
    course::{SampleAnswer, Step},
};

use super::{
    fields::{Result, at_most, id, input, items, known_keys, line, list_of, optional, prose, required, suggestion},
    goal,
    overlay::{self, overlay},
};
use crate::{
    course_file::built_in,
    read::scenario_file::{ScenarioError, document, error},
    support::words::code,
};

const STEP_KEYS: [&str; 13] = [
    "use",
    "id",
    "title",
    "task",
    "view",
    "start",
    "editable",
    "goal",
    "hints",
    "solution",
    "rightAnswers",
    "wrongAnswers",
    "takeaway",
];

/// How many right answers a step can list, and how many wrong ones.
const MAX_ANSWERS: usize = 20;

/// A step of a built-in course, as it is written there.
struct BuiltInStep {
    node: Node,
    defaults: Scenario,
}

/// A step's own keys, and behind them those of the built-in step that it uses.
struct Keys<'a> {
    own: &'a Node,
    used: Option<&'a Node>,
}

impl Keys<'_> {
    /// The step that has this key. One that is written with no value takes the built-in's away.
    fn holder(&self, key: &str) -> &Node {
        match self.used {
            Some(used) if self.own.get(key).is_none() => used,
            _ => self.own,
        }
    }

    fn optional(&self, key: &str) -> Option<Node> {
        optional(self.holder(key), key)
    }

    fn required(&self, key: &str) -> Result<Node> {
        required(self.holder(key), "a step", key)
    }

    fn solution(&self, start: &Scenario) -> Result<Scenario> {
        let solution = overlay(start, Some(self.required("solution")?), &[]);
        if self.own.get("solution").is_some() {
            return solution;
        }
        let does_not_fit = |problem: ScenarioError| format!("the built-in solution does not fit: {}", problem.message);
        solution.map_err(|problem| error(self.own, does_not_fit(problem)))
    }

    /// A built-in step's answers are for its own goal and solution, and count as far as they fit the start.
    fn answers(&self, key: &str, start: &Scenario, solution: &Scenario) -> Result<Vec<SampleAnswer>> {
        let is_overridden = [key, "goal", "solution"].iter().any(|key| self.own.get(key).is_some());
        match self.used {
            Some(used) if !is_overridden => {
                let listed = used.get(key).map(|list| list.members()).unwrap_or_default();
                Ok(listed.iter().filter_map(|node| answer(node, start, solution).ok()).collect())
            }
            _ => {
                at_most(self.own, key, MAX_ANSWERS)?;
                list_of(self.own, key, |node| answer(node, start, solution))
            }
        }
    }
}

pub(super) fn read(node: &Node, defaults: &Scenario) -> Result<Step> {
    known_keys(node, "a step", &STEP_KEYS)?;
    let used = optional(node, "use").as_ref().map(built_in_step).transpose()?;
    let keys = Keys { own: node, used: used.as_ref().map(|used| &used.node) };
    let defaults = used.as_ref().map_or(defaults, |used| &used.defaults);

    let id = id(keys.holder("id"), "a step")?;
    let title = line(&keys.required("title")?)?;
    let goal = goal::read(&keys.required("goal")?)?;
    let strings = if goal.in_table || !defaults.strings.is_empty() { &defaults.strings } else { &goal.strings };
    let mut start = Scenario { title: title.clone(), strings: strings.clone(), ..defaults.clone() };
    for holder in keys.used.into_iter().chain([node]) {
        start = overlay(&start, optional(holder, "start"), &[])?;
    }
    let task = prose(Some(keys.required("task")?))?;
    let solution = keys.solution(&start)?;
    let editable = match keys.optional("editable") {
        Some(names) => items(&names)?.iter().map(input).collect::<Result<_>>()?,
        None => vec![Input::Rules],
    };
    let is_cured_in_cluster = goal.cures.iter().any(|kind| matches!(kind, CureKind::Sync | CureKind::Manual));
    if is_cured_in_cluster && !editable.contains(&Input::Live) {
        let message = "the learner acts out `sync` and `manual` in live, so `editable` must have `live`";
        return Err(error(&keys.required("goal")?, message));
    }
    Ok(Step {
        id,
        title,
        task,
        view: keys.optional("view").as_ref().map(line).transpose()?.unwrap_or_default(),
        editable,
        goal,
        hints: list_of(keys.holder("hints"), "hints", |hint| prose(Some(hint.clone())))?,
        right_answers: keys.answers("rightAnswers", &start, &solution)?,
        wrong_answers: keys.answers("wrongAnswers", &start, &solution)?,
        takeaway: prose(keys.optional("takeaway"))?,
        start,
        solution,
    })
}

fn answer(node: &Node, start: &Scenario, solution: &Scenario) -> Result<SampleAnswer> {
    let base = match optional(node, "from") {
        None => start,
        Some(from) => match from.value().text() {
            "start" => start,
            "solution" => solution,
            _ => return Err(error(&from, "`from` must be `start` or `solution`")),
        },
    };
    let scenario = overlay(base, Some(node.clone()), &["what", "from"])?;
    let what = optional(node, "what").as_ref().map(line).transpose()?.unwrap_or_default();
    Ok(SampleAnswer { what, scenario })
}

/// The step that a reference such as `basics/replicas` names.
fn built_in_step(reference: &Node) -> Result<BuiltInStep> {
    let wanted = line(reference)?;
    let mut names = Vec::new();
    for (course, text) in built_in::COURSES {
        let root = document(text)?;
        for node in root.get("steps").iter().flat_map(Node::members) {
            let name = format!("{course}/{}", node.value()["id"].text());
            if name == wanted {
                return Ok(BuiltInStep { node, defaults: overlay::defaults(&root)? });
            }
            names.push(name);
        }
    }
    let mut advice = suggestion(&wanted, names.iter().map(String::as_str));
    if advice.is_empty() {
        advice = format!("; they are {}", names.join(", "));
    }
    Err(error(reference, format!("no built-in step is named {}{advice}", code(&wanted))))
}
