//! Links that were once shared must open for ever, so nothing under `frozen/` is ever edited.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use driftlens_model::Scenario;
use driftlens_model::link::{CourseSource, Link, LinkError, MAX_LINK_BYTES, Target};

const SCENARIO_LINK: &str = include_str!("frozen/link-1-scenario.txt");
const TEXT_LINK: &str = include_str!("frozen/link-1-text.txt");

fn frozen() -> Link {
    let scenario = serde_json::from_str(include_str!("frozen/scenario-1.json")).expect("the sample is a scenario");
    Link { target: Target::Scenario(scenario), view: "erased".into() }
}

fn packed(json: &[u8]) -> String {
    format!("v=1&scenario={}", URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(json, 1)))
}

#[test]
fn the_frozen_scenario_link_opens() {
    assert_eq!(Link::parse(SCENARIO_LINK), Ok(Some(frozen())));
    let Target::Scenario(scenario) = frozen().target else { panic!("the sample is a scenario") };
    assert_eq!(scenario.unknown.keys().collect::<Vec<_>>(), ["later"]);
}

#[test]
fn the_frozen_text_link_opens_however_a_generator_spells_it() {
    let expected = Ok(Some(Link::to(Target::Block(include_str!("frozen/scenario-1.yaml").into()))));
    assert_eq!(Link::parse(TEXT_LINK), expected);
    for spelling in ["Pz8/Pj4+YQ==", "Pz8_Pj4-YQ", "Pz8%2fPj4%2bYQ%3d%3d"] {
        assert_eq!(Link::parse(&format!("v=1&text={spelling}")), Ok(Some(Link::to(Target::Block("???>>>a".into())))));
    }
}

#[test]
fn short_links_keep_their_form() {
    let lesson = |course, step: &str| Link::to(Target::Lesson { course, step: step.into() });
    let links = [
        ("example=whole-spec&view=sync", Link { target: Target::Example("whole-spec".into()), view: "sync".into() }),
        ("lesson=basics", lesson(CourseSource::Id("basics".into()), "")),
        ("lesson=basics/replicas", lesson(CourseSource::Id("basics".into()), "replicas")),
        ("course=labs/a%26b.yaml&step=first", lesson(CourseSource::Url("labs/a&b.yaml".into()), "first")),
    ];
    for (fragment, link) in links {
        assert_eq!(link.fragment().as_deref(), Ok(fragment));
        assert_eq!(Link::parse(fragment), Ok(Some(link)));
    }
}

#[test]
fn a_link_survives_being_wrapped_in_a_mail() {
    for link in [frozen(), Link::to(Target::Block("a: é\n".into()))] {
        let mut url = link.url("file:///C:/lab/driftlens.html?x#old").unwrap();
        url.insert_str(url.len() - 3, "\r\n  ");
        assert_eq!(Link::parse(&url), Ok(Some(link)));
    }
}

#[test]
fn a_link_that_is_cut_anywhere_is_damaged() {
    for link in [SCENARIO_LINK, TEXT_LINK].map(|link| link.trim_end_matches(['\n', '='])) {
        for end in link.find('=').unwrap() + 1..link.len() {
            assert_eq!(Link::parse(&link[..end]), Err(LinkError::Damaged), "{}", &link[..end]);
        }
    }
}

#[test]
fn an_altered_character_never_opens_another_scenario() {
    for at in SCENARIO_LINK.rfind('=').unwrap() + 1..SCENARIO_LINK.len() - 1 {
        let altered = Link::parse(&format!("{}A{}", &SCENARIO_LINK[..at], &SCENARIO_LINK[at + 1..]));
        assert!(altered == Err(LinkError::Damaged) || altered == Ok(Some(frozen())), "at {at}");
    }
}

#[test]
fn an_anchor_is_no_link() {
    for text in ["", "#", "#findings", "https://example.com/?a=b"] {
        assert_eq!(Link::parse(text), Ok(None));
    }
}

#[test]
fn newer_versions_are_refused_by_name() {
    assert_eq!(Link::parse("#v=2&anything=else"), Err(LinkError::NewerLink(2)));
    let error = Link::parse(&packed(br#"{"version": 3, "rules": []}"#)).unwrap_err();
    assert!(error.to_string().contains("scenario is of version 3"));
}

#[test]
fn nothing_past_the_limit_is_inflated_or_shared() {
    let padded = |length| format!("{{\"version\":1}}{}", " ".repeat(length - 13));
    assert!(matches!(Link::parse(&packed(padded(MAX_LINK_BYTES).as_bytes())), Ok(Some(_))));
    assert_eq!(Link::parse(&packed(padded(MAX_LINK_BYTES + 9).as_bytes())), Err(LinkError::TooLarge));
    let large = Scenario { live: padded(MAX_LINK_BYTES), ..Scenario::default() };
    assert_eq!(Link::to(Target::Scenario(large.into())).fragment(), Err(LinkError::TooLarge));
}
