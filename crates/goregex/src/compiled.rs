//! Compiles translated patterns, and keeps the latest. That saves time, and changes no result and no price.

use std::{cell::RefCell, collections::VecDeque, rc::Rc};

use regex::{Regex, RegexBuilder};

use crate::{Error, translate::Pattern};

const KEPT: usize = 16;

/// Go refuses counts such as `{9}` that make more copies of anything than this, alone or within one another.
const MAX_COPIES: usize = 1000;

/// A search keeps the place of each group for each state.
const MAX_STATES_TIMES_GROUPS: usize = 1 << 20;

/// Above what the budget of a run lets a pattern reach.
const MAX_COMPILED_BYTES: usize = 32 << 20;

thread_local! {
    static LATEST: RefCell<VecDeque<Rc<Regex>>> = const { RefCell::new(VecDeque::new()) };
}

pub(crate) fn compile(pattern: &Pattern) -> Result<Rc<Regex>, Error> {
    if pattern.cost.copies > MAX_COPIES {
        return Err(Error::Invalid);
    }
    if pattern.cost.states.saturating_mul(pattern.group_names.len()) > MAX_STATES_TIMES_GROUPS {
        return Err(Error::Unsupported);
    }
    LATEST.with_borrow_mut(|latest| {
        if let Some(known) = latest.iter().find(|known| known.as_str() == pattern.translated) {
            return Ok(known.clone());
        }
        let regex = RegexBuilder::new(&pattern.translated).size_limit(MAX_COMPILED_BYTES).build();
        let regex = Rc::new(regex.map_err(|_| Error::Unsupported)?);
        latest.truncate(KEPT - 1);
        latest.push_front(regex.clone());
        Ok(regex)
    })
}
