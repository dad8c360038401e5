//! From a course file's text to a [`Course`]. A key that is not known is refused, so that a typo cannot weaken a goal.

use driftlens_manifest::Node;
use driftlens_model::{
    FindingCode, Input, Scenario,
    course::{Block, COURSE_VERSION, Course, Goal, Step},
};

use super::markdown;
use crate::{
    read::scenario_file::{self, ScenarioError, check_version, checked_document, document, error, has_key},
    support::words::{code, nearest},
};

const COURSE_KEYS: [&str; 7] = ["version", "id", "title", "summary", "minutes", "defaults", "steps"];
const STEP_KEYS: [&str; 10] =
    ["id", "title", "task", "view", "start", "editable", "goal", "hints", "solution", "takeaway"];
const GOAL_KEYS: [&str; 3] = ["strings", "expect", "inTable"];
const STRING_KEYS: [&str; 2] = ["text", "expect"];

/// Bounds the memory that copies of the defaults take.
const MAX_STEPS: usize = 200;

type Result<T> = std::result::Result<T, ScenarioError>;

/// Whether a text is meant as a course. It may still be a broken one.
pub fn is_course(text: &str) -> bool {
    !has_key(text, "kind:")
        && text.contains("steps")
        && match document(text) {
            Ok(root) => root.get("steps").is_some() && root.get("kind").is_none(),
            Err(_) => has_key(text, "steps:"),
        }
}

/// The line on which each step starts.
pub fn step_lines(text: &str) -> Vec<u32> {
    let steps = document(text).ok().and_then(|root| root.get("steps"));
    steps.iter().flat_map(Node::members).map(|step| step.place().line).collect()
}

/// Reads a course file. A newer version is refused by name.
pub fn read(text: &str) -> Result<Course> {
    let root = checked_document(text)?;
    check_version(&root, "course", COURSE_VERSION)?;
    let listed = required(&root, "a course", "steps")?;
    known_keys(&root, "a course", &COURSE_KEYS)?;
    let id = id(&root, "a course")?;
    let title = line(&required(&root, "a course", "title")?)?;
    let defaults = overlay(&Scenario::default(), optional(&root, "defaults"))?;
    let mut steps: Vec<Step> = Vec::new();
    for node in items(&listed)? {
        let step = step(&node, &defaults)?;
        if steps.iter().any(|earlier| earlier.id == step.id) {
            return Err(error(&node, format!("an earlier step has the id {} too", code(&step.id))));
        } else if steps.len() == MAX_STEPS {
            return Err(error(&node, format!("a course can have {MAX_STEPS} steps")));
        }
        steps.push(step);
    }
    if steps.is_empty() {
        return Err(error(&listed, "a course needs at least one step"));
    }
    let minutes = optional(&root, "minutes").map(|node| {
        let minutes = node.value().as_i64().and_then(|minutes| u32::try_from(minutes).ok());
        minutes.ok_or_else(|| error(&node, "`minutes` must be a whole number"))
    });
    Ok(Course { id, title, summary: prose(optional(&root, "summary"))?, minutes: minutes.transpose()?, steps })
}

fn step(node: &Node, defaults: &Scenario) -> Result<Step> {
    known_keys(node, "a step", &STEP_KEYS)?;
    let needed = |key| required(node, "a step", key);
    let list = |key| optional(node, key).as_ref().map(items).transpose();
    let id = id(node, "a step")?;
    let title = line(&needed("title")?)?;
    let goal = goal(&needed("goal")?)?;
    let strings = if goal.in_table || !defaults.strings.is_empty() { &defaults.strings } else { &goal.strings };
    let base = Scenario { title: title.clone(), strings: strings.clone(), ..defaults.clone() };
    let start = overlay(&base, optional(node, "start"))?;
    Ok(Step {
        id,
        title,
        task: prose(Some(needed("task")?))?,
        view: optional(node, "view").as_ref().map(line).transpose()?.unwrap_or_default(),
        editable: list("editable")?.map_or(Ok(vec![Input::Rules]), |names| names.iter().map(input).collect())?,
        goal,
        hints: list("hints")?.into_iter().flatten().map(|hint| prose(Some(hint))).collect::<Result<_>>()?,
        solution: overlay(&start, Some(needed("solution")?))?,
        start,
        takeaway: prose(optional(node, "takeaway"))?,
    })
}

fn goal(node: &Node) -> Result<Goal> {
    known_keys(node, "a goal", &GOAL_KEYS)?;
    let Scenario { strings, expect, .. } = scenario_file::from_node(node)?;
    for (item, string) in node.get("strings").iter().flat_map(Node::members).zip(&strings) {
        if string.expect.is_none() || string.text.trim().is_empty() {
            return Err(error(&item, "a goal's string needs `text` and `expect`, such as `expect: erased`"));
        }
        known_keys(&item, "a string", &STRING_KEYS)?;
    }
    let expected = node.get("expect").map(|expect| expect.members()).unwrap_or_default();
    if let Some(unknown) = expected.iter().find(|member| expect.unknown.contains_key(member.key())) {
        return Err(error(unknown, format!("`expect` has no key {}", code(unknown.key()))));
    }
    let lists = expected.iter().filter(|member| matches!(member.key(), "findings" | "noFindings"));
    if let Some(unknown) =
        lists.flat_map(Node::members).find(|item| item.value().text().parse::<FindingCode>().is_err())
    {
        let name = unknown.value().text();
        let advice = suggestion(name, FindingCode::ALL.iter().map(|code| code.as_str()));
        return Err(error(&unknown, format!("no finding has the code {}{advice}", code(name))));
    }
    if strings.is_empty() && expect.is_empty() {
        return Err(error(node, "a goal needs `strings` or `expect`"));
    }
    let in_table = optional(node, "inTable")
        .map(|flag| flag.value().as_bool().ok_or_else(|| error(&flag, "`inTable` must be `true` or `false`")));
    Ok(Goal { strings, expect, in_table: in_table.transpose()?.unwrap_or(false) })
}

/// `base`, with the keys that a partial scenario has in place of its own.
fn overlay(base: &Scenario, node: Option<Node>) -> Result<Scenario> {
    let Some(node) = node else { return Ok(base.clone()) };
    known_keys(&node, &code(node.key()), &scenario_file::KEYS)?;
    let as_json = |scenario: &Scenario| serde_json::to_value(scenario).unwrap_or_default();
    let mut merged = as_json(base);
    let own = as_json(&scenario_file::from_node(&node)?);
    if let Some(merged) = merged.as_object_mut() {
        for member in node.members() {
            match own.get(member.key()) {
                Some(value) => merged.insert(member.key().into(), value.clone()),
                None => merged.remove(member.key()),
            };
        }
    }
    serde_json::from_str(&merged.to_string()).map_err(|problem| error(&node, problem.to_string()))
}

fn known_keys(node: &Node, what: &str, keys: &[&str]) -> Result<()> {
    if node.value().as_map().is_none() {
        return Err(error(node, format!("{what} must be a map, with keys from: {}", keys.join(", "))));
    }
    let Some(unknown) = node.members().into_iter().find(|member| !keys.contains(&member.key())) else { return Ok(()) };
    let advice = suggestion(unknown.key(), keys.iter().copied());
    let advice = if advice.is_empty() { format!("; its keys are {}", keys.join(", ")) } else { advice };
    Err(error(&unknown, format!("{what} has no key {}{advice}", code(unknown.key()))))
}

fn suggestion<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> String {
    nearest(word, candidates).map(|near| format!("; did you mean `{near}`?")).unwrap_or_default()
}

fn optional(node: &Node, key: &str) -> Option<Node> {
    node.get(key).filter(|member| !member.value().is_null())
}

fn required(node: &Node, what: &str, key: &str) -> Result<Node> {
    optional(node, key).ok_or_else(|| error(node, format!("{what} needs `{key}`")))
}

fn items(node: &Node) -> Result<Vec<Node>> {
    let not_a_list = || error(node, format!("`{}` must be a list", node.key()));
    node.value().as_list().map(|_| node.members()).ok_or_else(not_a_list)
}

fn line(node: &Node) -> Result<String> {
    let text = node.value().as_str().map(str::trim).filter(|text| !text.is_empty());
    text.map(Into::into).ok_or_else(|| error(node, format!("`{}` must be text; put it in quotes", node.key())))
}

fn id(parent: &Node, what: &str) -> Result<String> {
    let node = required(parent, what, "id")?;
    let id = line(&node)?;
    let fits = id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    if fits { Ok(id) } else { Err(error(&node, "an id goes into links: use lower-case letters, digits and hyphens")) }
}

fn input(name: &Node) -> Result<Input> {
    let input = Input::ALL.into_iter().find(|input| input.key() == name.value().text());
    input.ok_or_else(|| error(name, "`editable` takes `rules`, `live`, `desired` and `crds`"))
}

fn prose(node: Option<Node>) -> Result<Vec<Block>> {
    let Some(node) = node else { return Ok(Vec::new()) };
    let text = node.value().as_str().ok_or_else(|| error(&node, "this must be text: write `|` and indent it below"))?;
    markdown::parse(text).map_err(|problem| ScenarioError {
        line: Some(node.content().place(problem.at..problem.at).line),
        message: problem.message.into(),
    })
}
