//! Masks one resource of a report, field by field as [`super::report`] does.

use driftlens_model::{
    Comparison, Cure, Diagnosis, DiffLine, Difference, Erased, Resource, Side, SyncResult, Taken, Write,
};

use super::masker::Masker;
use crate::locate::is_data_key;

impl Masker<'_> {
    pub(super) fn resource(mut self, resource: &mut Resource) {
        let Resource { kind, name, namespace, generate_name, live, desired, comparison, sync, group: _ } = resource;
        self.is_secret = kind.eq_ignore_ascii_case("Secret");
        self.texts([name, namespace, generate_name]);
        live.iter_mut().chain(desired).for_each(|side| self.side(side));
        comparison.iter_mut().for_each(|comparison| self.comparison(comparison));
        sync.iter_mut().for_each(|sync| self.sync(sync));
    }

    fn side(self, side: &mut Side) {
        let Side { erased, erased_for_updates, normalized, remainder, place: _, managers: _, has_last_applied: _ } =
            side;
        for Erased { pointer, place: _, rules: _ } in erased.iter_mut().chain(erased_for_updates) {
            self.texts([pointer]);
        }
        self.documents(normalized);
        for DiffLine { text, change: _ } in remainder.iter_mut().flatten() {
            self.line(text);
        }
    }

    fn comparison(self, comparison: &mut Comparison) {
        let Comparison {
            note,
            assumptions,
            differences,
            diagnoses,
            rows,
            normalized_live,
            predicted_live,
            standing: _,
            strategy: _,
            strategy_because: _,
            status: _,
            status_without_rules: _,
            alternatives: _,
        } = comparison;
        self.messages(assumptions.iter_mut().chain(note));
        differences.iter_mut().for_each(|difference| self.difference(difference));
        diagnoses.iter_mut().for_each(|diagnosis| self.diagnosis(diagnosis));
        self.rows(rows);
        self.documents(normalized_live.iter_mut().chain(predicted_live));
    }

    fn sync(self, sync: &mut SyncResult) {
        let SyncResult {
            write,
            variants,
            taken,
            notes,
            size_cures,
            result,
            method_because: _,
            annotation_bytes: _,
            fits: _,
        } = sync;
        variants.iter_mut().chain([write]).for_each(|write| self.write(write));
        self.texts(taken.iter_mut().map(|Taken { field, manager: _ }| field));
        self.messages(notes);
        size_cures.iter_mut().for_each(|cure| self.cure(cure));
        self.documents(result);
    }

    fn write(self, write: &mut Write) {
        let Write {
            failure,
            changes,
            rows,
            method: _,
            respects_ignore_differences: _,
            action: _,
            overruled_by: _,
            next_status: _,
        } = write;
        self.messages(failure);
        changes.iter_mut().for_each(|change| self.difference(change));
        self.rows(rows);
    }

    fn diagnosis(self, diagnosis: &mut Diagnosis) {
        let Diagnosis { explanation, fields, warning, cures, cause: _, differences: _, is_likely: _ } = diagnosis;
        self.messages([explanation].into_iter().chain(warning));
        self.texts(fields);
        cures.iter_mut().for_each(|cure| self.cure(cure));
    }

    pub(super) fn cure(self, cure: &mut Cure) {
        let Cure { title, summary, snippet, edits, side_effects, warning, kind: _, status: _, verified: _ } = cure;
        self.texts([snippet]);
        self.messages([title, summary, side_effects].into_iter().chain(warning));
        self.edits(edits);
    }

    fn difference(self, difference: &mut Difference) {
        let Difference {
            field,
            live,
            predicted,
            nature: _,
            writers: _,
            hidden_by: _,
            critical: _,
            live_place: _,
            desired_place: _,
        } = difference;
        let section = field.split(['.', '[']).next().unwrap_or_default();
        for value in live.iter_mut().chain(predicted) {
            if !self.is_secret {
                self.secrets.mask_string(value);
            } else if is_data_key(section) {
                *value = self.mask_of_data(value);
            } else {
                self.secrets.mask_message(value);
            }
        }
        self.texts([field]);
    }
}
