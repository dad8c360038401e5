//! Writes the narrowest stable rule for a field that the user points at.

use driftlens_manifest::{Node, Path, Step};
use driftlens_model::{Input, Place, Placement, Proposal, RuleSource};

use super::{
    Trials,
    causes::Surroundings,
    new_rule::{RuleTarget, selector_for},
};
use crate::{
    checks::Analysis,
    erase::ErasedSide,
    read::settings::edit::NewRule,
    support::{
        route::{Hop, Route},
        sensitive,
    },
};

/// Argo CD knows a resource by these, so ignoring one can only do harm.
const IDENTIFYING: [&[&str]; 5] =
    [&["apiVersion"], &["kind"], &["metadata"], &["metadata", "name"], &["metadata", "namespace"]];

/// Why there is no rule to propose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProposalError {
    /// The place is in no field of a manifest.
    #[error("There is no field on this line.")]
    NoField,
    /// A rule must name a kind.
    #[error("This manifest has no `kind`, and a rule must name one.")]
    NoKind,
}

fn is_on_line(node: &Node, line: u32) -> bool {
    let place = node.place();
    (place.line..=place.end_line).contains(&line)
}

/// The innermost field that holds the start of `place`, if that starts on the same line. Else the line's own field.
fn pointed_at(root: &Node, place: Place) -> Option<Node> {
    let holds = |member: &&Node| member.place().start() <= place.start() && place.start() < member.place().end();
    let mut node = root.clone();
    loop {
        let is_root = node.id() == root.id();
        let starts_on_line = !is_root && node.place().line == place.line;
        let members = node.members();
        let mut next = members.iter().find(holds);
        if next.is_none() && !starts_on_line {
            next = members.iter().find(|member| is_on_line(member, place.line));
        }
        match next {
            Some(member) => node = member.clone(),
            None => return (starts_on_line || (!is_root && node.value().is_scalar())).then_some(node),
        }
    }
}

/// The field that a rule is wanted for.
struct Wanted<'a> {
    target: RuleTarget<'a>,
    side: ErasedSide<'a>,
    input: Input,
    path: Path,
}

impl Wanted<'_> {
    fn rule(&self, route: &Route) -> NewRule {
        let surroundings = Surroundings::of(self.target.analysis.app());
        NewRule { selector: selector_for(&self.side.resource.identity, &surroundings), rule: route.rule() }
    }

    /// Nothing, unless the rules together then erase what they did, this field, and no other.
    fn place(&self, route: &Route, source: RuleSource) -> Option<Placement> {
        let wanted = Path::outermost([&self.side.erasure.diff.removed[..], std::slice::from_ref(&self.path)].concat());
        let erases_just_that = |after: &Analysis| {
            let resource = after.compared.erased.resources.get(self.target.index);
            let side = resource
                .and_then(|resource| if self.input == Input::Live { resource.live() } else { resource.desired() });
            side.is_some_and(|side| side.erasure.diff.removed == wanted)
        };
        self.target.add(&self.rule(route), source, erases_just_that)
    }
}

pub(crate) fn at(analysis: &Analysis, place: Place, trials: &dyn Trials) -> Result<Proposal, ProposalError> {
    let resources = analysis.compared.erased.resources.iter().enumerate();
    let mut sides = resources.flat_map(|(index, resource)| resource.sides().map(move |side| (index, side)));
    let found = sides.find_map(|(index, side)| {
        let root = &side.manifest.node;
        if root.place().input != place.input || !is_on_line(root, place.line) {
            return None;
        }
        Some((index, side, pointed_at(root, place)?))
    });
    let (index, side, node) = found.ok_or(ProposalError::NoField)?;
    if side.resource.identity.kind.is_empty() {
        return Err(ProposalError::NoKind);
    }
    let wanted = Wanted {
        target: RuleTarget { analysis, trials, index },
        side,
        input: place.input,
        path: side.manifest.path_of(&node),
    };
    let route = Route::stable(&side.manifest.value, &wanted.path);
    let rule = wanted.rule(&route);
    let mut caveats = caveats(side, &wanted.path, &route);
    caveats.extend(analysis.app().settings.application.why_edits_reach_all());
    let [application, argocd_cm] = [(RuleSource::Application, "the Application"), (RuleSource::ArgocdCm, "argocd-cm")]
        .map(|(source, name)| {
            wanted.place(&route, source).unwrap_or_else(|| {
                caveats.push(format!(
                    "It cannot be added to {name} so that it erases this line and no other: {}",
                    obstacle(analysis, &route)
                ));
                Placement { snippet: rule.snippet(source), edits: Vec::new() }
            })
        });
    let settings = &analysis.app().settings;
    let erasing = side
        .erasure
        .effects
        .iter()
        .filter(|(id, effect)| settings.rule(**id).is_for_diff() && wanted.path.is_within(&effect.erases));
    Ok(Proposal {
        pointer: node.path_from(&side.manifest.node).to_string(),
        place: node.place(),
        caveats,
        erased_by: erasing.map(|(id, _)| *id).collect(),
        rule_type: rule.rule.rule_type,
        text: rule.rule.text,
        application,
        argocd_cm,
    })
}

fn obstacle(analysis: &Analysis, route: &Route) -> &'static str {
    if analysis.compared.erased.failure.is_some() {
        "the rules have an error that must be mended first."
    } else if route.0.iter().any(|hop| hop.key().is_none()) {
        "it and another rule each remove what the other needs to find its list item, or the other always runs first."
    } else {
        "it would select another resource too, or take away a field that another rule selects by."
    }
}

fn caveats(side: ErasedSide<'_>, path: &Path, route: &Route) -> Vec<String> {
    let resource = &side.resource.identity;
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
    if let Some(critical) = sensitive::summary(&sensitive::critical(resource, &side.manifest.value, path)) {
        caveats.push(format!("Argo CD would no longer notice a change to {critical}."));
    }
    if resource.is_secret()
        && path.first().and_then(Step::key) == Some("data")
        && side.manifest.node.get("stringData").is_some()
    {
        caveats
            .push("Argo CD moves `stringData` into `data` before the rules run, so the rule names the latter.".into());
    }
    caveats
}
