//! What could someone change in the cluster without Argo CD noticing?

use driftlens_manifest::Path;
use driftlens_model::{BlindSpot, Place};

use crate::{
    checks::position::Position,
    erase::{ErasedApp, ErasedSide},
    read::{Manifest, settings::Settings},
    support::sensitive,
};

const LISTED_PLACES: usize = 50;

pub(super) fn all(erased: &ErasedApp) -> Vec<BlindSpot> {
    let mut spots = Vec::new();
    for (index, resource) in erased.resources.iter().enumerate() {
        if let Some(side) = resource.sides().next() {
            add_spots(&erased.app.settings, index, side, &mut spots);
        }
    }
    spots
}

fn places<'a>(manifest: &Manifest, paths: impl IntoIterator<Item = &'a Path>) -> Vec<Place> {
    paths.into_iter().flat_map(|path| manifest.nodes_at(path)).take(LISTED_PLACES).map(|node| node.place()).collect()
}

fn add_spots(settings: &Settings, resource: usize, side: ErasedSide<'_>, spots: &mut Vec<BlindSpot>) {
    let document = &side.manifest.value;
    let effects = || {
        side.erasure
            .effects
            .iter()
            .map(|(id, effect)| (settings.rule(*id), effect))
            .filter(|(rule, _)| rule.is_for_diff())
    };
    let mut hidden = Vec::new();
    for (rule, effect) in effects() {
        let fields = effect.erases.iter().flat_map(|path| sensitive::within(&side.resource.identity, document, path));
        hidden.extend(fields.map(|field| (rule.id, field)));
    }
    for topic in sensitive::topics() {
        let (mut rules, fields): (Vec<_>, Vec<_>) =
            hidden.iter().filter(|(_, field)| field.topic == topic).map(|(rule, field)| (*rule, field)).unzip();
        if fields.is_empty() {
            continue;
        }
        rules.dedup();
        spots.push(BlindSpot {
            resource,
            topic: topic.name.clone(),
            description: format!(
                "Someone could change {}.",
                sensitive::summary(fields.iter().copied()).unwrap_or_default()
            ),
            critical: fields.iter().any(|field| field.is_critical()),
            places: places(side.manifest, fields.iter().map(|field| &field.path)),
            rules,
        });
    }
    for (rule, effect) in effects() {
        let Some(position) = Position::of(rule, document, effect) else { continue };
        let places = places(side.manifest, &effect.erases);
        spots.push(BlindSpot {
            resource,
            topic: "Position".into(),
            description: position.shift(),
            critical: false,
            places,
            rules: vec![rule.id],
        });
    }
}
