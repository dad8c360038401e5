//! `driftlens erase`.

use insta::assert_snapshot;

use crate::folder::{DEPLOYMENT, Folder, application, scenario};

const ARGOCD_CM: &str = "\
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
data:
  resource.customizations.ignoreDifferences._Service: |
    jqPathExpressions:
      # The cluster assigns these.
      - .spec.ports[].nodePort
  resource.customizations.ignoreResourceUpdates.apps_Deployment: |
    jsonPointers:
      # Flips often.
      - /spec/paused
";

const SERVICE: &str =
    r#"{"apiVersion":"v1","kind":"Service","metadata":{"name":"web"},"spec":{"ports":[{"nodePort":30080,"port":80}]}}"#;

#[test]
fn names_the_real_line_of_each_of_several_files() {
    let folder = Folder::new().with("cm.yaml", ARGOCD_CM).with("service.json", SERVICE);
    let run = folder.run("erase service.json web.yaml --rules app.yaml cm.yaml");
    assert_eq!(run.status, 0, "{run}");
    assert_snapshot!(run.stdout);
}

#[test]
fn reads_a_manifest_from_standard_input() {
    Folder::new().pipe(DEPLOYMENT, "erase - --rules app.yaml").ends(0, "/spec/replicas: rule 1 (<stdin>:7)");
}

#[test]
fn takes_a_scenario() {
    let folder = Folder::new().with("s.yaml", scenario(&application("jsonPointers", "/spec/replicas"), ""));
    folder.run("erase s.yaml").ends(0, "21 |     replicas: 7");
}

#[test]
fn fails_on_rules_that_argo_cd_would_refuse() {
    let folder = Folder::new().with("app.yaml", application("jqPathExpressions", ".spec["));
    let run = folder.run("erase web.yaml --rules app.yaml");
    assert_eq!(run.status, 1, "{run}");
    assert!(run.stderr.contains("error[jq-does-not-compile]"), "{run}");
}

#[test]
fn asks_for_rules_when_given_a_manifest_alone() {
    Folder::new().run("erase web.yaml").ends(2, "--rules FILE");
}
