//! Judges one document after another, on one thread.

use std::{cell::OnceCell, collections::BTreeMap};

use driftlens_core::repository::{Installation, Judge, Judgement, Question, RulesText};
use driftlens_manifest::{Value, parse_value};
use driftlens_model::{FileId, FindingCode, RuleSource, Severity, audit::Level};

use super::{
    Plan, Tally,
    generators::Generators,
    manifests::{Manifests, Origin},
    record::{Record, Subject, is_templated},
};
use crate::{
    checkout::is_manifest_file,
    find::{Document, Role, Skip, excerpt, is_application},
    policy::RENDER_FAILED,
};

pub(crate) struct Worker<'a, 'p> {
    plan: &'p Plan<'a>,
    judge: Judge,
    /// By the indices of their documents.
    installations: BTreeMap<Vec<usize>, Installation>,
    no_manifests: Manifests<'a>,
}

impl<'a, 'p> Worker<'a, 'p> {
    pub(crate) fn new(plan: &'p Plan<'a>) -> Self {
        Self { plan, judge: Judge::default(), installations: BTreeMap::new(), no_manifests: Manifests::unknown() }
    }

    pub(crate) fn judge(&mut self, role: Role, document: &Document<'a>) -> Tally<'a> {
        let mut tally = Tally::default();
        match role {
            Role::Applications => self.judge_applications(document, &mut tally),
            Role::Settings => self.judge_settings(document, &mut tally),
            Role::Annotated => self.judge_annotations(document, &mut tally),
            Role::Excerpts => {
                self.judge_excerpts(document, excerpt::application_name(&document.text), false, &mut tally)
            }
        }
        tally
    }

    fn installation(&mut self, file: &str) -> &Installation {
        let documents = &self.plan.inventory.settings;
        self.installations.entry(self.plan.settings_for(file)).or_insert_with_key(|chosen| {
            Installation::read(
                chosen.iter().map(|at| (FileId(*at as u32), &*documents[*at].text)),
                self.plan.options.release(),
            )
        })
    }

    /// A record for a judgement that had no manifests.
    fn record<'b>(&'b self, judgement: &'b Judgement, document: &'b Document<'a>, app: &'b str) -> Record<'a, 'b> {
        Record {
            judgement,
            subject: Subject::Application,
            document,
            settings: &self.plan.inventory.settings,
            app,
            desired: &self.no_manifests,
            live: &self.no_manifests,
            is_template: document.offset.is_none(),
            lacks_parameters: false,
            secrets: OnceCell::new(),
        }
    }

    fn judge_settings(&mut self, document: &Document<'a>, tally: &mut Tally<'a>) {
        tally.summary.installations += 1;
        let rules = RulesText::alone(&document.text, self.plan.options.release());
        let judgement = self.judge.judge(&rules, Question::default());
        Record { subject: Subject::Settings, lacks_parameters: true, ..self.record(&judgement, document, "") }
            .enter(tally);
        // The values of a chart can hold Applications beside the settings.
        if !is_application(&document.text) {
            self.judge_excerpts(document, "", true, tally);
        }
    }

    fn judge_annotations(&mut self, document: &Document<'a>, tally: &mut Tally<'a>) {
        let mut desired = Manifests::unknown();
        desired.add(&document.text, Origin::From(document.location(1, 1)));
        let question = Question { desired: &desired.text, ..Question::default() };
        let mut judgement = self.judge.judge(&RulesText::alone("", self.plan.options.release()), question);
        judgement.findings.retain(|finding| finding.code == FindingCode::UnknownCompareOption);
        Record { desired: &desired, ..self.record(&judgement, document, "") }.enter(tally);
    }

    fn judge_applications(&mut self, document: &Document<'a>, tally: &mut Tally<'a>) {
        let generators = self.plan.generators(document);
        let rules = RulesText::read(&document.text, &generators.repository, self.installation(document.file));
        if !rules.is_readable() {
            return self.judge_unreadable(document, &rules, tally);
        }
        self.judge_each_application(document, &rules, &generators, tally);
        // Rules can also stand in a chart's values, or in a templatePatch that no Application here got.
        let has_own_rules = tally.rules.keys().any(|(_, rule)| rule.source == RuleSource::Application);
        let has_more_rules = document.text.matches("ignoreDifferences").count() > usize::from(has_own_rules);
        if has_more_rules {
            self.judge_excerpts(document, rules.name().unwrap_or_default(), true, tally);
        }
    }

    fn judge_each_application(
        &mut self,
        document: &Document<'a>,
        rules: &RulesText,
        generators: &Generators,
        tally: &mut Tally<'a>,
    ) {
        let applications = rules.applications();
        let is_set = !generators.repository.is_null();
        let is_template = rules.is_only_template() || (!is_set && is_templated(&document.text));
        let lacks_parameters = generators.looks_outside || rules.may_lack_applications();
        for (number, application) in applications.iter().enumerate() {
            let name = application.name.as_deref().or(rules.name()).unwrap_or_default();
            let [mut desired, live] = self.plan.manifests(application, name, applications.len() == 1);
            // The Applications that are not known may have other manifests.
            desired.is_partial |= lacks_parameters && generators.has_templated_source;
            let judgement = self.judge.judge(
                rules,
                Question {
                    application: application.name.as_deref().unwrap_or_default(),
                    desired: &desired.text,
                    live: &live.text,
                    skips_idle_global_rules: true,
                    skips_whole_set: number > 0,
                },
            );
            Record {
                desired: &desired,
                live: &live,
                is_template,
                lacks_parameters,
                ..self.record(&judgement, document, name)
            }
            .enter(tally);
            tally.summary.applications += 1;
            tally.summary.with_manifests += usize::from(desired.is_whole() && judgement.has_read_manifests);
            tally.summary.need_rendering += usize::from(desired.needs_rendering);
            tally.rendered_charts.extend(desired.rendered_charts);
            for message in desired.render_errors {
                tally.remark((RENDER_FAILED, message, document.location(1, 1)), Severity::Warning, Level::Warn, name);
            }
        }
    }

    /// A template is skipped. Anything else that is no YAML is an error too, since Argo CD would refuse it.
    fn judge_unreadable(&mut self, document: &Document<'a>, rules: &RulesText, tally: &mut Tally<'a>) {
        let line = parse_value(&document.text).err().map_or(1, |error| error.place().line);
        let is_template = ["{{", "{%", "%{", "${", "#@"].iter().any(|mark| document.text.contains(mark));
        let reason = if is_template { "It is a template that was not rendered." } else { "It is not valid YAML." };
        tally.skips.push(Skip::new(document.location(line, 1), reason));
        if !is_template {
            let judgement = self.judge.judge(rules, Question { skips_idle_global_rules: true, ..Question::default() });
            self.record(&judgement, document, "").enter(tally);
        }
        self.judge_excerpts(document, excerpt::application_name(&document.text), false, tally);
    }

    /// Judges the rules of a document that the tally does not have yet. One that `is_understood` has been judged as an
    /// Application or as settings.
    fn judge_excerpts(&mut self, document: &Document<'a>, app: &str, is_understood: bool, tally: &mut Tally<'a>) {
        let status = if is_understood { document.lines_of("status") } else { None };
        for excerpt in excerpt::all_in(document) {
            let part = &excerpt.document;
            // An Application from the cluster repeats its rules there.
            if status.as_ref().is_some_and(|lines| lines.contains(&part.first_line)) {
                continue;
            }
            let lines = part.first_line..part.first_line + part.text.lines().count().max(1) as u32;
            let is_judged = tally.rules.keys().any(|(at, _)| at.file == part.file && lines.contains(&at.line));
            let is_misplaced =
                tally.problems.iter().any(|(code, at)| *code == FindingCode::UnknownKey && at.line == part.first_line);
            let is_dealt_with = is_understood && (excerpt.is_setting || is_misplaced);
            if is_judged || is_dealt_with {
                continue;
            }
            let value = parse_value(&part.text);
            // In another language, the list can be a variable or a call.
            let is_computed =
                |value: &Value| !is_manifest_file(part.file) && value["ignoreDifferences"].as_str().is_some();
            if excerpt.has_gap || value.as_ref().map_or(true, is_computed) {
                let skip = Skip::new(part.location(1, 1), "It is a template, or has more than plain YAML.");
                tally.skips.push(Skip { has_unchecked_rules: true, ..skip });
            }
            let has_entries = |value: Value| {
                value.get("kind").is_some() || value["ignoreDifferences"].items().iter().any(Value::has_members)
            };
            if !excerpt.is_setting && value.is_ok_and(has_entries) {
                let rules = RulesText::read(&part.text, &Value::Null, self.installation(part.file));
                let judgement =
                    self.judge.judge(&rules, Question { skips_idle_global_rules: true, ..Question::default() });
                self.record(&judgement, part, app).enter(tally);
            }
        }
    }
}
