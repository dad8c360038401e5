//! The texts of the courses that ship with Driftlens.

/// Each course's id and text, in the order in which they are taught.
pub(super) const COURSES: &[(&str, &str)] = &[
    ("basics", include_str!("../../../../web/lessons/basics.yaml")),
    ("traps", include_str!("../../../../web/lessons/traps.yaml")),
    ("on-call", include_str!("../../../../web/lessons/on-call.yaml")),
];
