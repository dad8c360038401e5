//! Enters one judgement into a tally.

use std::cell::OnceCell;

use driftlens_core::repository::{JudgedRule, Judgement, is_about_whole_set};
use driftlens_model::{
    Finding, FindingCode, Input, Outcome, Place, RuleId, RuleSource, RuleType, Severity,
    audit::{Level, Verdict},
};
use driftlens_secrets::Secrets;

use super::{
    codes,
    tally::{Candidate, Reason, Tally, Written},
};
use crate::{
    checkout::Location,
    document::Document,
    find::{Skip, excerpt::PLACEHOLDER},
    manifests::Manifests,
};

/// What a document is judged for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Subject {
    /// An Application's rules. Global ones count as far as they erase something in it.
    Application,
    /// The global rules, by themselves.
    Settings,
}

/// One judgement, and what it was made from.
pub(crate) struct Record<'a, 'b> {
    pub(crate) judgement: &'b Judgement,
    pub(crate) subject: Subject,
    pub(crate) document: &'b Document<'a>,
    /// The documents that the places of global rules are in.
    pub(crate) settings: &'b [Document<'a>],
    /// Empty, where it has no name.
    pub(crate) app: &'b str,
    pub(crate) desired: &'b Manifests<'a>,
    pub(crate) live: &'b Manifests<'a>,
    /// Whether the document still has a template's actions, or placeholders for them.
    pub(crate) is_template: bool,
    /// Whether its generators had less to go on than Argo CD's have.
    pub(crate) lacks_parameters: bool,
    pub(crate) secrets: OnceCell<Secrets>,
}

/// Whether a text has a template's action or variable.
pub(crate) fn is_templated(text: &str) -> bool {
    ["{{", "${", PLACEHOLDER].iter().any(|mark| text.contains(mark))
}

fn plain(message: impl Into<String>) -> Reason {
    Reason { code: None, message: message.into() }
}

impl<'a> Record<'a, '_> {
    pub(crate) fn enter(&self, tally: &mut Tally<'a>) {
        let mut about_rule = vec![Vec::new(); self.judgement.rules.len()];
        for finding in &self.judgement.findings {
            // The second rule of a redundant pair is the one that covers the first.
            let count = if finding.code == FindingCode::RedundantRule { 1 } else { finding.rules.len() };
            for at in finding.rules[..count].iter().filter_map(|id| self.position(*id)) {
                about_rule[at].push(finding);
            }
            self.enter_finding(finding, tally);
        }
        for (rule, findings) in self.judgement.rules.iter().zip(about_rule) {
            self.enter_rule(rule, &findings, tally);
        }
    }

    fn position(&self, id: RuleId) -> Option<usize> {
        self.judgement.rules.binary_search_by_key(&id, |rule| rule.id).ok()
    }

    fn rule(&self, id: RuleId) -> Option<&JudgedRule> {
        self.position(id).map(|at| &self.judgement.rules[at])
    }

    fn is_own(&self, rule: &JudgedRule) -> bool {
        (rule.source == RuleSource::Application) == (self.subject == Subject::Application)
    }

    fn is_unchecked(&self, rule: &JudgedRule) -> bool {
        let is_of_template = self.is_template || rule.place.file.is_some();
        is_of_template
            && [&rule.text, &rule.selector.group, &rule.selector.kind].into_iter().any(|text| is_templated(text))
    }

    fn knows_manifests(&self) -> bool {
        self.desired.is_whole() && self.judgement.has_read_manifests
    }

    /// What was rendered is shown at its Application.
    fn location(&self, place: Option<Place>) -> Location<'a> {
        let in_file = place.and_then(|Place { input, file, line, column, .. }| match (input, file) {
            (Input::Rules, Some(id)) => Some(self.settings[id.0 as usize].location(line, column)),
            (Input::Rules, None) => Some(self.document.location(line, column)),
            (Input::Live, _) => self.live.location(line, column),
            _ => self.desired.location(line, column),
        });
        in_file.unwrap_or_else(|| self.document.location(1, 1))
    }

    fn message(&self, finding: &Finding) -> String {
        let texts = [&self.desired.text, &self.live.text].into_iter().filter(|text| text.contains("Secret"));
        self.secrets.get_or_init(|| Secrets::in_texts(texts.map(String::as_str))).mask(&finding.message).into_owned()
    }

    fn enter_rule(&self, rule: &JudgedRule, findings: &[&Finding], tally: &mut Tally<'a>) {
        let is_another_apps = matches!(rule.outcome, Outcome::Unused { application: Some(_), .. });
        if is_another_apps || (self.subject == Subject::Settings && !self.is_own(rule)) {
            return;
        }
        let location = self.location(Some(rule.place));
        if self.is_unchecked(rule) {
            if self.is_own(rule) {
                tally.skips.push(Skip { has_unchecked_rules: true, ..Skip::new(location, "It is a template.") });
            }
            return;
        }
        if !self.is_own(rule) && !rule.may_select && self.knows_manifests() {
            return;
        }
        let evidence = tally.rules.entry((location, Written::new(rule))).or_default();
        if !self.app.is_empty() {
            evidence.apps.insert(self.app.into());
        }
        evidence.erases |= matches!(rule.outcome, Outcome::Erased { .. });
        let judged = findings.iter().filter_map(|finding| Some((codes::verdict(finding)?, *finding)));
        match judged.min_by_key(|(verdict, _)| *verdict) {
            Some((verdict, finding)) if self.is_own(rule) || verdict == Verdict::TooBroad => {
                evidence.add(verdict, Reason { code: Some(finding.code), message: self.explain(finding) });
            }
            _ if self.is_own(rule) => {
                let (verdict, reason) = self.by_outcome(rule, findings);
                evidence.add(verdict, reason);
            }
            _ => {}
        }
    }

    /// The engine names a covering rule by a number, which means nothing across files.
    fn explain(&self, finding: &Finding) -> String {
        let covering = finding.rules.get(1).and_then(|id| self.rule(*id));
        match covering {
            Some(wide) if finding.code == FindingCode::RedundantRule => {
                let Location { file, line, .. } = self.location(Some(wide.place));
                format!("`{}` at {file}:{line} already covers this.", wide.text.trim().replace('`', "'"))
            }
            // Any comment will do in the playground.
            _ => self
                .message(finding)
                .replace("say why in a comment", "write `# driftlens: allow too-broad: REASON` beside it"),
        }
    }

    /// The verdict of a rule that no finding condemns.
    fn by_outcome(&self, rule: &JudgedRule, findings: &[&Finding]) -> (Verdict, Reason) {
        let may_select = rule.may_select || is_templated(&rule.selector.name) || is_templated(&rule.selector.namespace);
        let needs_live = |message: &str| (Verdict::NeedsLive, plain(message));
        match &rule.outcome {
            Outcome::Erased { .. } => (Verdict::Ok, plain("It erases something in a manifest.")),
            Outcome::Unused { reason, .. } => (Verdict::Dead, plain(format!("Argo CD never runs it: {reason}."))),
            Outcome::SelectsNothing if self.knows_manifests() && !may_select => {
                let near_miss = findings
                    .iter()
                    .find(|found| found.code == FindingCode::SelectsNothing && found.severity != Severity::Note);
                let message = near_miss
                    .map_or_else(|| format!("The app has no `{}`.", rule.selector), |found| self.message(found));
                (Verdict::Dead, Reason { code: Some(FindingCode::SelectsNothing), message })
            }
            Outcome::SelectsNothing if self.subject == Subject::Settings => {
                needs_live("No known manifest has the field.")
            }
            Outcome::SelectsNothing if self.desired.needs_rendering => {
                needs_live("The app's manifests were not rendered.")
            }
            Outcome::SelectsNothing => needs_live("The app's manifests are not known."),
            _ if rule.rule_type == RuleType::ManagedFieldsManager => {
                needs_live("Only the cluster shows what a manager owns.")
            }
            Outcome::FoundNothing => needs_live("The manifests lack the field, which the cluster may add."),
            outcome => needs_live(&format!("What it erases is not known: it {outcome} on a manifest.")),
        }
    }

    /// Whether a finding is about this document or its manifests, and not an effect of what is missing here.
    fn is_news(&self, finding: &Finding) -> bool {
        if let Some(rule) = finding.rules.first().and_then(|id| self.rule(*id)) {
            let is_at_rule = finding.place.is_none_or(|place| place.input == Input::Rules);
            return !self.is_unchecked(rule) && (self.is_own(rule) || !is_at_rule);
        }
        let Some(place) = finding.place.filter(|place| place.input == Input::Rules) else { return true };
        let is_of_generator =
            self.lacks_parameters && matches!(finding.code, FindingCode::TemplateError | FindingCode::ApplicationName);
        let is_of_action = self.is_template && is_templated(self.document.line(place.line));
        // An excerpt keeps the indentation that it had.
        let is_of_cutting = self.document.offset.is_none() && finding.code == FindingCode::PasteRepaired;
        place.file.is_none() && !is_of_action && !is_of_cutting && !is_of_generator
    }

    fn enter_finding(&self, finding: &Finding, tally: &mut Tally<'a>) {
        if !self.is_news(finding) {
            return;
        }
        let location = self.location(finding.place);
        let verdict = codes::verdict(finding);
        let level = if verdict.is_some() { None } else { codes::level(finding) };
        if verdict.is_some() || level.is_some_and(|level| level != Level::Allow) {
            tally.problems.insert((finding.code, location));
            let candidate = self.candidate(finding, location).filter(|new| !tally.candidates.contains(new));
            tally.candidates.extend(candidate);
        }
        if let Some(level) = level {
            let app = if is_about_whole_set(finding.code) { "" } else { self.app };
            // The engine names these rules by their numbers.
            let message = if finding.code == FindingCode::NoReason {
                "No comment gives the reason for this rule, and perhaps for others after it.".into()
            } else {
                self.message(finding)
            };
            tally.remark((finding.code.as_str(), message, location), finding.severity, level, app);
        }
    }

    fn candidate(&self, finding: &Finding, location: Location<'a>) -> Option<Candidate<'a>> {
        let edits = finding.fix.as_ref().filter(|_| codes::is_safely_fixed(finding))?;
        let is_plain_text = |place: Place| {
            place.input == Input::Rules
                && place.file.is_none()
                && !(place.line..=place.end_line).any(|line| self.document.line(line).contains("{{"))
        };
        let is_too_broad = |other: &Finding| {
            codes::verdict(other) == Some(Verdict::TooBroad) && other.rules.iter().any(|id| finding.rules.contains(id))
        };
        // A built-in or global rule can go without anyone looking at this one.
        let sources = Vec::from_iter(finding.rules.iter().map(|id| self.rule(*id).map(|rule| rule.source)));
        // A narrower entry is still needed on the day that the wider one goes.
        let selectors = Vec::from_iter(finding.rules.iter().map(|id| self.rule(*id).map(|rule| &rule.selector)));
        let is_narrower =
            finding.code == FindingCode::RedundantRule && selectors.iter().any(|own| *own != selectors[0]);
        let is_safe = self.document.offset.is_some()
            && !is_narrower
            && edits.iter().all(|edit| is_plain_text(edit.place))
            && sources.iter().all(|source| *source == sources[0])
            && !self.judgement.findings.iter().any(is_too_broad);
        is_safe.then(|| Candidate {
            code: finding.code,
            verdict: codes::verdict(finding),
            location,
            title: finding.fix_title.clone().unwrap_or_default(),
            edits: edits.clone(),
        })
    }
}
