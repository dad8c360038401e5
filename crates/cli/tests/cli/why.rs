//! `driftlens why`.

use crate::folder::Folder;

fn sample(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../core/tests/outputs/{path}", env!("CARGO_MANIFEST_DIR")))
        .expect("the sample is there")
}

fn autoscaled() -> Folder {
    Folder::new()
        .with("a.yaml", sample("autoscaled/manifests-live.yaml"))
        .with("b.yaml", sample("autoscaled/manifests-git.yaml"))
}

#[test]
fn names_the_cause_and_recommends_one_cure() {
    for line in ["why a.yaml b.yaml", "diff --live a.yaml --desired b.yaml"] {
        let run = autoscaled().run(line);
        for text in [
            "Cause [autoscaler]: ",
            "Cure: Leave it out of Git",
            "Other cures: ",
            "Make the app Synced",
            "(a.yaml:106)",
        ] {
            run.ends(1, text);
        }
    }
}

#[test]
fn json_is_the_report_with_the_sorting() {
    let run = Folder::new().pipe(&sample("autoscaled/app-diff.txt"), "why --format json");
    let json = run.json();
    assert_eq!(run.status, 1);
    assert_eq!(json["resources"][0]["comparison"]["diagnoses"][0]["cause"], "autoscaler");
    assert_eq!(json["sorting"]["pieces"][0]["input"], "output");
}

#[test]
fn an_error_is_explained_at_its_line() {
    let run = Folder::new().with("get.txt", sample("several-at-once/app-get.txt")).run("why get.txt");
    run.ends(1, "Error [immutable-field] about Deployment several-at-once/web (get.txt:28)");
}

#[test]
fn rules_alone_are_tried_on_a_typical_object() {
    Folder::new().run("why app.yaml").ends(0, "a typical Deployment, which is made up");
    let faulty =
        Folder::new().pipe("Mine:\n```\n  - kind: Deployment\n    jsonPointers: [/spec/replicas]\n```\n", "why -");
    faulty.ends(1, "<stdin>:3:");
}

#[test]
fn the_sorting_can_be_corrected() {
    let map = |mode: &str| format!("apiVersion: v1\nkind: ConfigMap\nmetadata: {{name: a}}\ndata: {{mode: {mode}}}\n");
    let folder = Folder::new().with("a.yaml", map("fast")).with("b.yaml", map("slow"));
    folder.run("why a.yaml b.yaml").ends(1, "Desired cannot be told from live");
    folder.run("why a.yaml b.yaml --piece 1=live").ends(1, "- fast");
    folder.run("why b.yaml --live a.yaml").ends(1, "- fast");
    folder.run("why a.yaml --piece 2=live").ends(2, "there is no piece 2");
}

#[test]
fn what_cannot_be_used_gives_2() {
    let folder = Folder::new();
    folder.pipe("", "why").ends(2, "argocd app manifests");
    folder.pipe("My app is OutOfSync. Why?", "why").ends(2, "no rule, manifest, diff or error");
    folder.pipe("apiVersion: v1\nkind: [\n", "why").ends(2, "unreadable-yaml");
    folder.pipe("FATA[0000] Argo CD server address unspecified", "why").ends(2, "not logged in");
    folder.run("why app.yaml missing.yaml").ends(2, "cannot read it");
}

#[test]
fn what_argocd_calls_out_of_sync_never_passes() {
    let map = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, namespace: b}\ndata: {mode: fast}\n";
    let folder = Folder::new().with("map.yaml", map).with("rules.yaml", "syncPolicy: {automated: {}}\n");
    let line = "why - rules.yaml --desired map.yaml --live map.yaml";
    folder.pipe("Sync Status: Synced to main\n", line).ends(0, "App: Synced");
    let table = "GROUP  KIND  NAMESPACE  NAME  STATUS  HEALTH\n       ConfigMap  b  a  OutOfSync\n";
    for output in [
        "Sync Status: OutOfSync from main\n",
        table,
        "===== /ConfigMap b/a ======\n3c3\n<   mode: a\n---\n>   mode: b\n",
    ] {
        folder.pipe(output, line).ends(1, "Error [unexplained-out-of-sync]");
    }
    folder.pipe(table, "why - --desired map.yaml").ends(1, "without the live manifest");
}

#[test]
fn one_fault_gets_one_recommendation() {
    let mut folder = Folder::new();
    for name in ["app-get.txt", "manifests-git.yaml", "manifests-live.yaml"] {
        folder = folder.with(name, sample(&format!("several-at-once/{name}")));
    }
    let run = folder.run("why app-get.txt manifests-git.yaml manifests-live.yaml manifests-live.yaml");
    run.ends(1, "see that resource's own cures");
    assert!(!run.stdout.contains("If one copy is Git's"), "{run}");
}
