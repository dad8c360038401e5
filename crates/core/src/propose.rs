//! Writes the narrowest stable rule for a field that the user points at.

use driftlens_manifest::{Node, Path};
use driftlens_model::{Input, Place, Placement, Proposal, RuleSource, Selector};

use crate::{
    Engine,
    analysis::Analysis,
    resource::Identity,
    route::{Hop, Route},
    rules::edit::NewRule,
    sensitive,
    subject::{Copy, Subject},
    words::code,
};

/// Argo CD knows a resource by these, so ignoring one can only do harm.
const IDENTIFYING: [&[&str]; 5] =
    [&["apiVersion"], &["kind"], &["metadata"], &["metadata", "name"], &["metadata", "namespace"]];

/// The innermost field that holds the start of `place`, if that starts on the same line. Else the line's own field.
fn pointed_at(root: &Node, place: Place) -> Option<Node> {
    let mut node = root.clone();
    loop {
        let members = node.members();
        let on_line = |member: &&Node| (member.place().line..=member.place().end_line).contains(&place.line);
        let holds = |member: &&Node| member.place().start() <= place.start() && place.start() < member.place().end();
        let is_past_start = node.id() != root.id() && node.place().line == place.line;
        match members.iter().find(holds).or(members.iter().find(on_line).filter(|_| !is_past_start)) {
            Some(member) => node = member.clone(),
            None => return (node.id() != root.id() && (is_past_start || node.value().is_scalar())).then_some(node),
        }
    }
}

/// The rule for one field of one resource.
pub(crate) fn narrowest(identity: &Identity, route: &Route) -> NewRule {
    let (rule_type, text) = route.rule();
    let selector = Selector {
        group: identity.group.clone(),
        kind: identity.kind.clone(),
        name: identity.name.clone(),
        namespace: String::new(),
    };
    NewRule { selector, rule_type, text }
}

pub(crate) fn at(analysis: &Analysis, place: Place, engine: &mut Engine) -> Result<Proposal, &'static str> {
    let mut copies = analysis.resources.iter().flat_map(|subject| subject.copies().map(move |copy| (subject, copy)));
    let found = copies.find_map(|(subject, copy)| {
        let whole = copy.manifest.node.place();
        let is_inside = whole.input == place.input && (whole.line..=whole.end_line).contains(&place.line);
        Some((subject, copy, pointed_at(&copy.manifest.node, place).filter(|_| is_inside)?))
    });
    let (subject, copy, node) = found.ok_or("There is no field on this line.")?;
    if subject.identity.kind.is_empty() {
        return Err("This manifest has no `kind`, and a rule must name one.");
    }
    let path = copy.manifest.path_of(&node);
    let route = Route::stable(&copy.manifest.value, &path);
    let rule = narrowest(&subject.identity, &route);
    let erasing = copy
        .effects
        .iter()
        .filter(|(id, effect)| analysis.settings.rule(**id).is_for_diff() && path.is_within(&effect.erases));
    let [application, argocd_cm] =
        [RuleSource::Application, RuleSource::ArgocdCm].map(|source| placement(analysis, &rule, source, engine));
    Ok(Proposal {
        pointer: node.path_from(&copy.manifest.node).to_string(),
        place: node.place(),
        caveats: caveats(subject, copy, &path, &route),
        erased_by: erasing.map(|(id, _)| *id).collect(),
        rule_type: rule.rule_type,
        text: rule.text,
        application,
        argocd_cm,
    })
}

/// The tidiest way to add a rule after which the engine finds that rule, and all that it found before.
pub(crate) fn placement(analysis: &Analysis, rule: &NewRule, source: RuleSource, engine: &mut Engine) -> Placement {
    let running = |analysis: &Analysis| {
        let running = analysis.settings.rules.iter().filter(|other| other.unused.is_none());
        running.fold((0, 0), |(all, same), other| {
            (all + 1, same + usize::from(*other.text == *rule.text && other.entry.source == source))
        })
    };
    let (all, same) = running(analysis);
    let mut placements =
        rule.placements(source, &analysis.settings, analysis.input(Input::Rules)).into_iter().map(|edit| vec![edit]);
    let edits =
        placements.find(|edits| running(&engine.try_out(analysis.scenario.edited(edits)).0) == (all + 1, same + 1));
    let snippet = rule.patch(source, &analysis.settings).map_or_else(|| rule.snippet(source), |(_, snippet)| snippet);
    Placement { snippet, edits: edits.unwrap_or_default() }
}

fn caveats(subject: &Subject, copy: &Copy, path: &Path, route: &Route) -> Vec<String> {
    let mut caveats = Vec::new();
    if IDENTIFYING.iter().any(|keys| *path == Path::of(keys)) {
        caveats.push(
            "Argo CD knows the resource by this field. It cannot drift, and ignoring it can break the comparison."
                .into(),
        );
    }
    if route.has_position() {
        caveats.push("The items of this list have no key, so the rule goes by position, and erases another item if the list changes.".into());
    }
    if route.0.iter().any(|hop| matches!(hop, Hop::Item(key) if key.is_own_value())) {
        caveats.push("The item is picked by its own value, so the rule stops applying when that value changes.".into());
    }
    let hidden = sensitive::within(&subject.identity, &copy.manifest.value, path);
    if let Some(critical) = sensitive::summary(hidden.iter().filter(|field| field.topic.is_critical)) {
        caveats.push(format!("Argo CD would no longer notice a change to {critical}."));
    }
    if subject.identity.is("", "Secret")
        && path.first().and_then(|step| step.key()) == Some("data")
        && copy.manifest.node.get("stringData").is_some()
    {
        caveats.push(format!(
            "Argo CD moves {} into {} before the rules run, so the rule names the latter.",
            code("stringData"),
            code("data")
        ));
    }
    caveats
}
