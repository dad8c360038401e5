use driftlens_model::{Cause, Comparison, CureKind, ResourceRole, SyncStatus};

use crate::{report, sample, statuses};

fn first(text: &str) -> Comparison {
    report(text).resources.swap_remove(0).comparison.unwrap()
}

fn fields(text: &str) -> Vec<String> {
    first(text).differences.into_iter().map(|difference| difference.field).collect()
}

fn of_deployment(hunk: &str) -> Vec<String> {
    fields(&format!("===== apps/Deployment shop/web ======\n{hunk}"))
}

#[test]
fn each_form_gives_the_field_and_its_likely_cause() {
    for (app, field, cause) in [
        ("autoscaled", "spec.replicas", Cause::Autoscaler),
        ("certificate-injected", "webhooks[].clientConfig.caBundle", Cause::Injected),
        ("pull-secret", "imagePullSecrets[web-dockercfg-x7k2p]", Cause::Injected),
    ] {
        for form in ["app-diff", "app-diff-unified", "kubectl-diff"] {
            let text = sample(&format!("{app}/{form}.txt"));
            let diagnosis = &first(&text).diagnoses[0];
            assert_eq!((fields(&text), diagnosis.cause), (vec![field.to_owned()], cause), "{app} {form}");
            assert!(diagnosis.cures.iter().any(|cure| cure.kind == CureKind::IgnoreField), "{app} {form}");
            assert!(diagnosis.is_likely && diagnosis.cures.iter().all(|cure| !cure.verified));
        }
    }
}

#[test]
fn a_path_is_not_guessed_between_several() {
    let open = first(&sample("image-edited/app-diff.txt"));
    assert_eq!(open.differences[0].field, "…[].image");
    let note = open.note.unwrap();
    assert!(note.contains("initContainers") && note.contains("KUBECTL_EXTERNAL_DIFF"));
    assert_eq!(fields(&sample("image-edited/app-diff-unified.txt")), ["spec.template.spec.containers[app].image"]);
}

#[test]
fn an_image_is_never_offered_to_be_ignored() {
    for form in ["app-diff", "app-diff-unified", "kubectl-diff"] {
        let diagnoses = first(&sample(&format!("image-edited/{form}.txt"))).diagnoses;
        assert!(diagnoses.iter().flat_map(|diagnosis| &diagnosis.cures).all(|cure| cure.kind != CureKind::IgnoreField));
    }
}

#[test]
fn the_resources_are_those_that_the_text_names() {
    for form in ["app-diff.txt", "app-diff-unified.txt", "app-get.txt", "app-get.yaml"] {
        let report = report(&sample(&format!("several-at-once/{form}")));
        assert_eq!(statuses(&report), ["ConfigMap OutOfSync", "Deployment OutOfSync", "Service OutOfSync"], "{form}");
        assert_eq!(report.resources[0].comparison.as_ref().unwrap().standing, ResourceRole::Extraneous);
    }
}

#[test]
fn kubectls_bookkeeping_is_no_difference() {
    assert_eq!(
        statuses(&report(&sample("autoscaled/kubectl-diff.txt"))),
        ["Deployment OutOfSync", "HorizontalPodAutoscaler Synced"]
    );
}

#[test]
fn an_item_that_the_hunk_cuts_off_does_not_shift_the_others() {
    let hunk = "@@ -40,6 +40,4 @@\n           value: a\n-        - name: X\n-          value: x\n         - name: C\n           value: c\n         image: web\n       dnsPolicy: Default\n";
    assert_eq!(of_deployment(hunk), ["spec.template.spec.containers[].env[X]"]);
}

#[test]
fn lines_of_a_file_in_a_config_map_are_taken_for_no_field() {
    assert_eq!(fields("===== /ConfigMap a/b ======\n5c5\n<     level: debug\n---\n>     level: info\n"), ["….level"]);
    assert_eq!(fields("===== /ConfigMap a/b ======\n5c5\n<     listen 80;\n---\n>     listen 81;\n"), ["…"]);
}

#[test]
fn a_custom_kind_is_placed_by_its_definition() {
    let diff = "===== example.com/Queue a/b ======\n9c9\n<     size: 1\n---\n>     size: 2\n";
    assert_eq!(fields(diff), ["….size"]);
    let schema = "{type: object, properties: {spec: {type: object, properties: {disk: {type: object, properties: {size: {type: integer}}}}}}}";
    let definition = format!(
        "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {{name: q}}\n\
         spec: {{group: example.com, names: {{kind: Queue}}, versions: [{{name: v1, served: true, schema: {{openAPIV3Schema: {schema}}}}}]}}\n"
    );
    assert_eq!(fields(&(definition + diff)), ["spec.disk.size"]);
}

#[test]
fn a_whole_resource_has_a_cause_too() {
    let job = first(
        "===== batch/Job a/b ======\n0a1,4\n> apiVersion: batch/v1\n> kind: Job\n> spec:\n>   ttlSecondsAfterFinished: 9\n",
    );
    assert_eq!((job.standing, job.diagnoses[0].cause), (ResourceRole::Missing, Cause::DeletesItself));
    let claim = first(
        "===== /PersistentVolumeClaim a/b ======\n1,4d0\n< apiVersion: v1\n< metadata:\n<   managedFields:\n<   - manager: operator\n",
    );
    assert_eq!((claim.status, claim.diagnoses[0].cause), (Some(SyncStatus::OutOfSync), Cause::CopiedTracking));
    assert!(claim.diagnoses[0].warning.is_some());
}

#[test]
fn a_field_that_the_schema_lacks_is_to_be_mended() {
    let diagnoses =
        first("===== apps/Deployment a/b ======\n@@ -5,2 +5,3 @@\n spec:\n+  replica: 2\n   replicas: 1\n").diagnoses;
    assert_eq!(diagnoses[0].cause, Cause::UnknownField);
    assert!(format!("{diagnoses:?}").contains("replicas`"));
}

#[test]
fn a_role_with_no_rules_in_git_is_likely_aggregated() {
    let text = "===== rbac.authorization.k8s.io/ClusterRole /b ======\n20,22c20\n< rules:\n< - verbs:\n<   - get\n---\n> rules: []\n";
    let headless = text.split_once('\n').unwrap().1;
    for text in [text, headless, &text.replace("[]", "null")] {
        assert_eq!(first(text).diagnoses[0].cause, Cause::AggregatedRole, "{text}");
    }
}

#[test]
fn a_difference_has_the_place_of_its_whole_line() {
    for line in ["-  replicas: 7", "<   replicas: 7"] {
        let place = first(&format!("{line}\n{}\n", line.replace('-', "+").replace('<', ">").replace('7', "2")))
            .differences[0]
            .live_place;
        assert_eq!(place.unwrap().end_column as usize, line.len() + 1, "{line}");
    }
}

#[test]
fn a_hunk_with_no_heading_asks_for_it_and_gets_no_rule() {
    let comparison = first("-  replicas: 7\n+  replicas: 2\n");
    assert!(comparison.note.unwrap().contains("does not name the resource"));
    assert!(comparison.diagnoses[0].cures.iter().all(|cure| cure.kind != CureKind::IgnoreField));
}

#[test]
fn a_change_to_an_immutable_field_is_not_told_to_sync() {
    let kinds = |text: &str| Vec::from_iter(first(text).diagnoses[0].cures.iter().map(|cure| cure.kind));
    for (resource, hunk) in [
        ("apps/Deployment", "@@ -9,4 +9,4 @@\n   selector:\n     matchLabels:\n-      app: web\n+      app: shop\n"),
        ("apps/DaemonSet", "@@ -9,3 +9,4 @@\n   selector:\n     matchLabels:\n       app: web\n+      tier: a\n"),
        ("apps/StatefulSet", "9c9\n<   serviceName: a\n---\n>   serviceName: b\n"),
        ("/Service", "9c9\n<   clusterIP: 10.0.0.1\n---\n>   clusterIP: None\n"),
        ("/PersistentVolumeClaim", "9c9\n<   storageClassName: a\n---\n>   storageClassName: b\n"),
        ("/Secret", "9c9\n< type: Opaque\n---\n> type: example.com/token\n"),
        ("/ConfigMap", "@@ -2,3 +2,3 @@\n data:\n-  a: b\n+  a: c\n immutable: true\n"),
        (
            "batch/Job",
            "@@ -9,3 +9,3 @@\n       containers:\n-      - image: a:1\n+      - image: a:2\n         name: a\n",
        ),
    ] {
        let text = format!("===== {resource} shop/web ======\n{hunk}");
        let diagnosis = &first(&text).diagnoses[0];
        assert!(diagnosis.explanation.contains("A sync is refused"), "{resource}: {diagnosis:#?}");
        assert!(!kinds(&text).is_empty() && !kinds(&text).contains(&CureKind::Sync), "{resource}");
    }
    let mutable = "===== /ConfigMap shop/web ======\n@@ -2,2 +2,2 @@\n data:\n-  a: b\n+  a: c\n";
    assert!(kinds(mutable).contains(&CureKind::Sync));
    let open = first("===== apps/Deployment shop/web ======\n9c9\n<       app: web\n---\n>       app: shop\n");
    let sync = open.diagnoses[0].cures.iter().find(|cure| cure.kind == CureKind::Sync);
    assert!(sync.is_none_or(|sync| sync.warning.is_some()), "{open:#?}");
}
