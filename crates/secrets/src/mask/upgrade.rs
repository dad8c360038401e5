//! Masks an upgrade report, field by field as [`super::report`] does.

use driftlens_model::upgrade::{Unjudged, UpgradeChange, UpgradeCure, UpgradeReport, UpgradeSubject};

use super::masker::{Audience, Masker};
use crate::collection::Secrets;

impl Secrets {
    /// Masks an upgrade report that is printed or exported.
    pub fn mask_upgrade(&self, report: &mut UpgradeReport) {
        Masker::new(self, Audience::Log).upgrade(report);
    }

    /// Masks one that is shown next to its inputs, or goes back to the code that gave them. Edits stay usable.
    pub fn mask_upgrade_for_display(&self, report: &mut UpgradeReport) {
        Masker::new(self, Audience::Page).upgrade(report);
    }
}

impl Masker<'_> {
    fn upgrade(self, report: &mut UpgradeReport) {
        if self.secrets.is_empty() {
            return;
        }
        let UpgradeReport { changes, unjudged, from: _, to: _, outcome: _, assumptions: _ } = report;
        for UpgradeChange { application, subjects, cures, effect: _, kind: _, title: _, reasons: _ } in changes {
            self.texts(application);
            for UpgradeSubject { name, detail, fields, place: _ } in subjects {
                self.messages([name].into_iter().chain(detail).chain(fields));
            }
            cures.iter_mut().for_each(|UpgradeCure { cure, timing: _ }| self.cure(cure));
        }
        for Unjudged { application, reason } in unjudged {
            self.texts(application);
            self.messages([reason]);
        }
    }
}
