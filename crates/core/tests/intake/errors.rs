use crate::{report, sample};

fn codes(text: &str) -> Vec<String> {
    report(text).errors.into_iter().map(|error| error.code).collect()
}

#[test]
fn every_recorded_failure_is_explained() {
    for message in serde_json::from_str::<Vec<String>>(&sample("errors.json")).unwrap() {
        let codes = codes(&message);
        assert!(!codes.is_empty() && codes.iter().all(|code| code != "unknown"), "{message}");
    }
}

#[test]
fn a_status_has_its_error_once_in_either_form() {
    for form in ["app-get.txt", "app-get.yaml"] {
        let report = report(&sample(&format!("several-at-once/{form}")));
        let [error] = &report.errors[..] else { panic!("{form}: {:?}", report.errors) };
        assert_eq!(error.code, "immutable-field");
        assert_eq!(report.resources[error.resource.unwrap()].to_string(), "Deployment several-at-once/web");
    }
}

#[test]
fn joined_errors_are_taken_apart() {
    let text = "one or more objects failed to apply, reason: error when patching \"/dev/shm/1\": Service \"a\" is invalid: \
        spec.ports: Required value,Deployment.apps \"b\" is invalid: [spec.selector: Required value, spec.selector: \
        Invalid value: {\"a\":\"b,c\"}: field is immutable] (retried 5 times).";
    assert_eq!(codes(text), ["required-field", "required-field", "immutable-field"]);
    assert_eq!(Vec::from_iter(report(text).resources.iter().map(ToString::to_string)), ["Service a", "Deployment b"]);
}

#[test]
fn an_error_is_found_when_wrapped_logged_or_in_a_condition() {
    for text in [
        "Deployment.apps \"web\" is invalid: spec.selector: Invalid value: {}: field\nis immutable",
        r#"time="2026-01-01T00:00:00Z" level=error msg="Deployment.apps \"web\" is invalid: spec.selector: Invalid value: {}: field is immutable""#,
        "conditions:\n- type: SyncError\n  message: 'Deployment.apps \"web\" is invalid: spec.selector: Invalid value: {}:\n    field is immutable'\n",
    ] {
        assert_eq!(codes(text), ["immutable-field"], "{text}");
        assert_eq!(report(text).resources[0].to_string(), "Deployment web");
    }
}

#[test]
fn an_unknown_field_names_the_nearest_key() {
    let text = "failed to create typed patch object (a/web; apps/v1, Kind=Deployment): .spec.replica: field not declared in schema";
    assert!(report(text).errors[0].explanation.ends_with("The nearest key there is `replicas`."));
}

#[test]
fn an_error_that_is_not_known_is_said_to_be_so() {
    assert_eq!(codes("rpc error: code = Unknown desc = the moon is full"), ["unknown"]);
}
