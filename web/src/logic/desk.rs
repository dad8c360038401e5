//! Desks keep work apart: the user's own, each opened link and each step of a course has one.

use std::sync::Arc;

use driftlens_model::course::{Course, Step};
use driftlens_model::{Input, Scenario};

use super::examples;

/// Where work lies. The default is no desk at all, and is never saved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Desk {
    /// Its name in storage.
    pub key: String,
    /// What lies there at first, and after Reset.
    pub start: Arc<Scenario>,
    /// The inputs that may be changed.
    pub editable: Vec<Input>,
    /// Why its saved record cannot be used. That record is only overwritten when the user says so.
    pub held: Option<String>,
}

impl Desk {
    /// The user's own.
    pub fn own() -> Self {
        Self::new("current".to_owned(), examples::opening())
    }

    /// The one for a scenario that came by link.
    pub fn link(start: Scenario) -> Self {
        Self::new(format!("link:{}", fingerprint(&start)), start)
    }

    /// The one for a step. When the author changes its start, learners get that and not their answer to the old one.
    pub fn step(course: &Course, step: &Step) -> Self {
        let key = format!("step:{}/{}:{}", course.id, step.id, fingerprint(&step.start));
        Self { editable: step.editable.clone(), ..Self::new(key, step.start.clone()) }
    }

    fn new(key: String, start: Scenario) -> Self {
        Self { key, start: Arc::new(start), editable: Input::ALL.into(), held: None }
    }
}

/// FNV-1a, which unlike the standard hasher is the same in every release.
fn fingerprint(scenario: &Scenario) -> String {
    let bytes = serde_json::to_vec(scenario).unwrap_or_default();
    let mix = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::fixtures::course;

    #[test]
    fn a_link_never_lands_on_the_users_own_desk_or_on_another_links() {
        let key = |scenario| Desk::link(scenario).key;
        assert_ne!(key(examples::opening()), Desk::own().key);
        assert_ne!(key(examples::opening()), key(Scenario::default()));
        assert_eq!(key(examples::opening()), key(examples::opening()));
    }

    #[test]
    fn a_changed_start_gets_a_new_desk() {
        let course = course("lab", &["a"]);
        let changed = Step { start: examples::opening(), ..course.steps[0].clone() };
        assert_ne!(Desk::step(&course, &course.steps[0]).key, Desk::step(&course, &changed).key);
    }
}
