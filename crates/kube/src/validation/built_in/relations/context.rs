//! What a check may know beyond the field at hand.

use std::collections::BTreeSet;

use crate::validation::{refusal::Violation, update::Update};

pub(in crate::validation) struct Context<'a> {
    pub(in crate::validation) update: Update<'a>,
    /// The violations so far.
    pub(in crate::validation) found: Vec<Violation>,
    /// The volumes of the pod that is being walked, each with whether it is valid.
    pub(super) volumes: BTreeSet<(String, bool)>,
}

impl<'a> Context<'a> {
    pub(in crate::validation) fn new(update: Update<'a>) -> Self {
        Self { update, found: Vec::new(), volumes: BTreeSet::new() }
    }
}
