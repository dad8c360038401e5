//! What could someone change in the cluster without Argo CD noticing?

use driftlens_model::{BlindSpot, Place, RuleId};

use crate::{
    analysis::Analysis,
    checks::list_position,
    sensitive::{self, Field, TOPICS},
    subject::{Copy, Subject},
};

const LISTED_PLACES: usize = 50;

pub(crate) fn list(analysis: &Analysis) -> Vec<BlindSpot> {
    let of_resource = |(resource, subject): (usize, &Subject)| {
        subject.copies().next().map(|copy| of_copy(analysis, resource, subject, copy)).unwrap_or_default()
    };
    analysis.resources.iter().enumerate().flat_map(of_resource).collect()
}

fn of_copy(analysis: &Analysis, resource: usize, subject: &Subject, copy: &Copy) -> Vec<BlindSpot> {
    let effects = || {
        copy.effects
            .iter()
            .map(|(id, effect)| (analysis.settings.rule(*id), effect))
            .filter(|(rule, _)| rule.is_for_diff())
    };
    let places = |paths: &mut dyn Iterator<Item = &driftlens_manifest::Path>| -> Vec<Place> {
        paths.flat_map(|path| copy.manifest.nodes_at(path)).take(LISTED_PLACES).map(|node| node.place()).collect()
    };
    let hidden: Vec<(RuleId, Field)> = effects()
        .flat_map(|(rule, effect)| effect.erases.iter().map(move |path| (rule.id, path)))
        .flat_map(|(rule, path)| {
            sensitive::within(&subject.identity, &copy.manifest.value, path).into_iter().map(move |field| (rule, field))
        })
        .collect();
    let by_topic = TOPICS.iter().filter_map(|topic| {
        let fields = hidden.iter().filter(|(_, field)| field.topic == topic);
        let summary = sensitive::summary(fields.clone().map(|(_, field)| field))?;
        let mut rules: Vec<_> = fields.clone().map(|(rule, _)| *rule).collect();
        rules.dedup();
        let (description, places) =
            (format!("Someone could change {summary}."), places(&mut fields.map(|(_, field)| &field.path)));
        Some(BlindSpot { resource, topic: topic.name.into(), description, critical: topic.is_critical, places, rules })
    });
    let by_position = effects().filter_map(|(rule, effect)| {
        let description = list_position::Position::of(rule, copy, effect)?.shift();
        Some(BlindSpot {
            resource,
            topic: "Position".into(),
            description,
            critical: false,
            places: places(&mut effect.erases.iter()),
            rules: vec![rule.id],
        })
    });
    by_topic.chain(by_position).collect()
}
