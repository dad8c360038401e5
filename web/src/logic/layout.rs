//! How the user has shared out the window among the panes.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// The share of a split that its first pane may have, in percent. The style sheet adds a least size.
pub const SHARES: RangeInclusive<u8> = 25..=75;

/// How far an arrow key moves a divider, in percent.
const KEY_STEP: f64 = 4.0;

/// The share of each split that the user has changed, by the split's name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout(BTreeMap<String, u8>);

impl Layout {
    /// A split's share, if the user has set one.
    pub fn share(&self, split: &str) -> Option<u8> {
        self.0.get(split).map(|share| *share.clamp(SHARES.start(), SHARES.end()))
    }

    /// Sets a split's share, as near to `percent` as leaves room for both panes.
    pub fn resize(&mut self, split: &str, percent: f64) {
        let share = percent.round().clamp(f64::from(*SHARES.start()), f64::from(*SHARES.end()));
        self.0.insert(split.to_owned(), share as u8);
    }
}

/// The share that a key asks for, if it is one of a divider's keys.
pub fn share_after_key(key: &str, share: u8, usual: u8) -> Option<f64> {
    match key {
        "ArrowLeft" | "ArrowUp" => Some(f64::from(share) - KEY_STEP),
        "ArrowRight" | "ArrowDown" => Some(f64::from(share) + KEY_STEP),
        "Home" => Some(0.0),
        "End" => Some(100.0),
        "Enter" => Some(f64::from(usual)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_pane_can_be_squeezed_out_of_sight() {
        let mut layout = Layout::default();
        layout.resize("a", -20.0);
        layout.resize("b", share_after_key("End", 50, 50).unwrap());
        assert_eq!([layout.share("a"), layout.share("b"), layout.share("c")], [Some(25), Some(75), None]);
    }
}
