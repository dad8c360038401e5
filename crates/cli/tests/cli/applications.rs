//! Rules that hold several Applications.

use crate::folder::{DEPLOYMENT, Folder, application};

const SET: &str = "\
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: shop}
spec:
  goTemplate: true
  generators: [{git: {directories: [{path: envs/*}]}}]
  template:
    metadata: {name: 'shop-{{ .path.basename }}'}
    spec: {project: default, destination: {namespace: shop}}
  templatePatch: |
    {{ if eq .path.basename \"prod\" }}
    spec: {ignoreDifferences: [{group: apps, kind: Deployment, jsonPointers: [/spec]}]}
    {{ end }}
";

/// The Application `shop` ignores the replica count, on which Git and live differ. `blog` has this rule.
fn with_blog(list: &str, rule: &str) -> Folder {
    Folder::new()
        .with("blog.yaml", application(list, rule).replace("name: shop", "name: blog"))
        .with("git.yaml", DEPLOYMENT.replace("replicas: 7", "replicas: 2"))
}

const DIFF: &str = "diff --desired git.yaml --live web.yaml --rules app.yaml blog.yaml";

#[test]
fn check_judges_each_and_names_the_one_that_fails() {
    let check = "check web.yaml --kept shop/web --rules app.yaml blog.yaml";
    with_blog("jsonPointers", "/spec").run(check).ends(1, "`blog`");
    with_blog("jqPathExpressions", ".spec[").run(check).ends(1, "`blog`");
    with_blog("jsonPointers", "/spec/paused").run(check).ends(0, "passed");
}

#[test]
fn check_judges_each_that_a_set_makes() {
    let folder = Folder::new().with("set.yaml", SET).with("repo.yaml", "directories: [envs/dev, envs/prod]");
    let check = "check web.yaml --kept shop/web --rules set.yaml --repository repo.yaml";
    folder.run(check).ends(1, "`shop-prod`");
    folder.run(&format!("{check} --application shop-dev")).ends(0, "1 of 1");
}

#[test]
fn a_set_whose_applications_are_not_known_does_not_pass() {
    let run = Folder::new().with("set.yaml", SET).run("check web.yaml --kept shop/web --rules set.yaml");
    assert_ne!(run.status, 0, "{run}");
}

#[test]
fn erase_says_whose_rules_it_shows() {
    let folder = with_blog("jsonPointers", "/spec/paused");
    folder.run("erase web.yaml --rules app.yaml blog.yaml").ends(0, "Application shop, one of 2 in the rules");
    folder.run("erase web.yaml --rules app.yaml blog.yaml --application blog").ends(0, "/spec/paused: rule");
}

#[test]
fn a_name_that_the_rules_do_not_have_is_unusable() {
    let folder = with_blog("jsonPointers", "/spec/paused");
    for line in ["check web.yaml --rules app.yaml blog.yaml", "erase web.yaml --rules app.yaml blog.yaml", DIFF] {
        folder.run(&format!("{line} --application shpo")).ends(2, "Choose with `--application`: `shop`, `blog`.");
    }
    let guard = crate::folder::scenario("", "application: shop\n");
    folder.pipe(&guard, "check - --rules blog.yaml").ends(2, "is or makes `shop`");
}

#[test]
fn diff_gives_no_answer_that_depends_on_a_guess() {
    let folder = with_blog("jqPathExpressions", ".spec[");
    let run = folder.run(DIFF);
    run.ends(2, "nothing says whose manifests these are");
    assert_eq!(run.stdout, "");
    folder.run(&format!("{DIFF} --application shop")).ends(1, "App: OutOfSync");
    folder.run(&format!("{DIFF} --application blog")).ends(2, "App: Unknown");
}

#[test]
fn diff_answers_where_all_applications_agree() {
    with_blog("jsonPointers", "/spec/replicas").run(DIFF).ends(1, "Application shop, one of 2 in the rules");
}

#[test]
fn a_tracking_id_chooses_and_the_others_errors_do_not_count() {
    let tracking =
        "  namespace: shop\n  annotations: {argocd.argoproj.io/tracking-id: 'shop:apps/Deployment:shop/web'}\n";
    let folder =
        with_blog("jqPathExpressions", ".spec[").with("web.yaml", DEPLOYMENT.replace("  namespace: shop\n", tracking));
    folder.run("diff --desired git.yaml --live web.yaml --rules blog.yaml app.yaml").ends(0, "App: Synced");
}
