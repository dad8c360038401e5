//! Answers each of the page's queries.

use driftlens_core::{
    Engine, code_block, course_file, intake,
    scenario_file::{self, ScenarioError},
};
use driftlens_model::{
    Diagnosis, NotAVersion, Parts, Report, Scenario,
    secrets::Redaction,
    worker::{Answer, Query},
};
use driftlens_secrets::{Secrets, redact};

use crate::folder::HeldFolder;

const NO_LAST_APPLIED: &str = "No live resource has a last-applied annotation. Server-side apply does not write one.";

/// The answer to a query about a scenario.
pub fn answer(engine: &mut Engine, folder: &mut HeldFolder, scenario: &Scenario, query: Query) -> Answer {
    match query {
        Query::Evaluate(parts) => Answer::Report(for_display(engine.evaluate(scenario, parts), scenario, parts).into()),
        Query::Compare(parts) => Answer::Report(for_display(engine.verdicts(scenario, parts), scenario, parts).into()),
        Query::TryFix => Answer::Tried(engine.try_next_fix(scenario)),
        Query::ProposeRule(place) => match engine.propose_rule(scenario, place) {
            Ok(proposal) => Answer::Proposal(proposal.into()),
            Err(error) => Answer::Refused(error.to_string()),
        },
        Query::Cures(parts) => Answer::Diagnoses(diagnoses(engine, scenario, parts).unwrap_or_default()),
        Query::AppCure(parts) => {
            let report = engine.evaluate(scenario, Parts { app_cure: true, ..Parts::default() });
            Answer::AppCure(for_display(report, scenario, parts).app_cure.map(Box::new))
        }
        Query::Sort { pastes, corrections } => Answer::Sorted(intake::sort(&pastes, &corrections).into()),
        Query::SetSyncOption { option, on } => Answer::Edits(engine.set_sync_option(scenario, &option, on)),
        Query::DesiredFromLive => {
            engine.desired_from_live(scenario).map_or_else(|| Answer::Refused(NO_LAST_APPLIED.into()), Answer::Text)
        }
        Query::Redact(redaction) => Answer::Redacted(redact(scenario, redaction).into()),
        Query::Mask { redaction, text } => Answer::Text(Secrets::of(scenario, redaction).mask(&text).into_owned()),
        Query::ReadBlock(text) => {
            or_refused(code_block::read(&text), |block| Answer::Scenario(Some(block.scenario.into())))
        }
        Query::ReadCourse(text) => read_course(&text),
        Query::ReadScenario(text) => read_file(&text),
        Query::JudgeStep(step) => Answer::Verdict(course_file::judge(&step, scenario, engine)),
        Query::Course(query) => crate::courses::answer(engine, scenario, query),
        Query::WriteScenario => Answer::Text(scenario_file::write(scenario)),
        Query::ReadRepository(text) => or_refused(scenario_file::read_repository(&text), Answer::Repository),
        Query::WriteRepository => Answer::Text(scenario_file::write_repository(scenario)),
        Query::Vocabulary => Answer::Vocabulary(crate::vocabulary::of(scenario)),
        Query::Upgrade { from, to, mask_secrets } => upgrade(engine, scenario, &from, &to, mask_secrets),
        Query::Folder { id, query } => match folder.answer(id, query) {
            Ok(answer) => Answer::Folder(answer.into()),
            Err(error) => Answer::Refused(error.to_string()),
        },
    }
}

fn upgrade(engine: &mut Engine, scenario: &Scenario, from: &str, to: &str, mask_secrets: bool) -> Answer {
    let (Ok(from), Ok(to)) = (from.parse(), to.parse()) else {
        return Answer::Refused(format!("This is no version: {NotAVersion}."));
    };
    let mut report = engine.upgrade(scenario, from, to);
    if mask_secrets {
        Secrets::of(scenario, Redaction::Secrets).mask_upgrade_for_display(&mut report);
    }
    Answer::Upgrade(report.into())
}

fn for_display(mut report: Report, scenario: &Scenario, parts: Parts) -> Report {
    if parts.mask_secrets {
        Secrets::of(scenario, Redaction::Secrets).mask_report_for_display(&mut report);
    }
    report
}

fn diagnoses(engine: &mut Engine, scenario: &Scenario, parts: Parts) -> Option<Vec<Diagnosis>> {
    let report = for_display(engine.evaluate(scenario, Parts { cures: true, ..parts }), scenario, parts);
    Some(report.resources.into_iter().nth(parts.focus?)?.comparison?.diagnoses)
}

fn or_refused<T>(read: Result<T, ScenarioError>, answer: impl FnOnce(T) -> Answer) -> Answer {
    read.map_or_else(|error| Answer::Refused(error.to_string()), answer)
}

fn read_course(text: &str) -> Answer {
    or_refused(course_file::read(text), |course| Answer::Course(course.into()))
}

/// A file that the user opens may be a course, a scenario or neither.
fn read_file(text: &str) -> Answer {
    if course_file::is_course(text) {
        read_course(text)
    } else if scenario_file::is_scenario(text) {
        or_refused(scenario_file::read(text), |scenario| Answer::Scenario(Some(scenario.into())))
    } else {
        Answer::Scenario(None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECRET: &str = "apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {password: correct-horse}\n";

    fn ask(query: Query) -> Answer {
        let scenario = Scenario { live: SECRET.into(), ..Scenario::default() };
        answer(&mut Engine::with_secret_values(), &mut HeldFolder::default(), &scenario, query)
    }

    #[test]
    fn an_opened_file_is_a_course_a_scenario_or_neither() {
        let open = |text: &str| ask(Query::ReadScenario(text.into()));
        assert!(matches!(open(include_str!("../../../web/lessons/basics.yaml")), Answer::Course(_)));
        assert!(matches!(open("version: 1\nlive: a"), Answer::Scenario(Some(_))));
        assert!(matches!(open("version: 9\nlive: a"), Answer::Refused(why) if why.starts_with("line 1")));
        assert_eq!(open(SECRET), Answer::Scenario(None));
    }

    #[test]
    fn secret_values_are_masked_where_the_page_asks() {
        let has_value = |query| format!("{:?}", ask(query)).contains("correct-horse");
        let parts = Parts { remainder: true, documents: true, ..Parts::default() };
        let encoded = "Y29ycmVjdC1ob3JzZQ==";
        assert!(format!("{:?}", ask(Query::Evaluate(parts))).contains(encoded));
        assert!(!format!("{:?}", ask(Query::Evaluate(Parts { mask_secrets: true, ..parts }))).contains(encoded));
        assert!(!has_value(Query::Redact(Redaction::Secrets)));
        assert!(!has_value(Query::Mask { redaction: Redaction::Secrets, text: "it is correct-horse".into() }));
    }
}
