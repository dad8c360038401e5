//! Shared strings.

use std::{cell::RefCell, rc::Rc};

/// A shared string.
pub type Text = Rc<str>;

const LONGEST_SHARED: usize = 64;
const SLOTS: usize = 2048;

thread_local! {
    /// The short string that was made last with each hash.
    static RECENT: RefCell<Vec<Option<Text>>> = RefCell::new(vec![None; SLOTS]);
}

/// The string, most often as the very one that was given out for it before. Manifests repeat their keys and values,
/// so this saves most allocations, and lets most comparisons end at the address.
pub(crate) fn intern(text: &str) -> Text {
    if text.len() > LONGEST_SHARED {
        return text.into();
    }
    let mut hash = 0_u32;
    for byte in text.as_bytes() {
        hash = hash.wrapping_mul(31).wrapping_add(u32::from(*byte));
    }
    RECENT.with_borrow_mut(|recent| match &mut recent[hash as usize % SLOTS] {
        Some(known) if **known == *text => known.clone(),
        slot => slot.insert(text.into()).clone(),
    })
}

/// Whether two strings are equal. Most that are have one address, and most that are not differ in length.
#[inline(always)]
pub fn same_text(left: &str, right: &str) -> bool {
    left.len() == right.len() && (left.as_ptr() == right.as_ptr() || left == right)
}
