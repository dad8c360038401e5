//! What a pattern, or a part of one, costs to compile and to run.

/// A search may visit each state at each byte. One step pays for so many visits.
const VISITS_PER_STEP: usize = 16;

/// The steps to compile the smallest pattern.
const COMPILE_STEPS: usize = 200;

/// Each `[:` is followed by a search for its `:]`.
pub(crate) fn translation_steps(source: &str) -> usize {
    source.len().saturating_mul(1 + source.matches("[:").count() / 128)
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    /// How many states a search can be in at once, with every count such as `{9}` written out.
    pub(crate) states: usize,
    /// The most copies that counts make of any one part.
    pub(crate) copies: usize,
    build_steps: usize,
    /// Whether a match can have any length.
    is_open_ended: bool,
}

impl Cost {
    /// One character, class, anchor or branch, which takes so many steps to compile.
    pub(crate) fn of_state(build_steps: usize) -> Self {
        Self { states: 1, copies: 1, build_steps, is_open_ended: false }
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self {
            states: self.states.saturating_add(other.states),
            copies: self.copies.max(other.copies),
            build_steps: self.build_steps.saturating_add(other.build_steps),
            is_open_ended: self.is_open_ended || other.is_open_ended,
        }
    }

    /// This part at least `least` times, and at most `most`.
    pub(crate) fn repeated(self, least: usize, most: Option<usize>) -> Self {
        let times = most.unwrap_or(least).max(1);
        let branches = most.map_or(1, |most| most - least);
        Self {
            states: self.states.saturating_mul(times).saturating_add(branches),
            copies: if most == Some(0) { 1 } else { self.copies.max(1).saturating_mul(times) },
            build_steps: self.build_steps.saturating_mul(times).saturating_add(branches),
            is_open_ended: self.is_open_ended || most.is_none(),
        }
    }

    pub(crate) fn compile_steps(self) -> usize {
        self.build_steps.saturating_add(COMPILE_STEPS)
    }

    /// The steps to search so many bytes, keeping the places of so many groups.
    pub(crate) fn search_steps(self, bytes: usize, groups: usize) -> usize {
        let visits = (self.states as u64)
            .saturating_add(1)
            .saturating_mul(bytes as u64 + 1)
            .saturating_mul(1 + groups as u64 / 8);
        usize::try_from(1 + visits / VISITS_PER_STEP as u64).unwrap_or(usize::MAX)
    }

    /// How far past the end of a match a search may read, if so many bytes follow.
    pub(crate) fn look_ahead(self, rest: usize) -> usize {
        if self.is_open_ended { rest } else { rest.min(self.states.saturating_mul(char::MAX.len_utf8())) }
    }
}
