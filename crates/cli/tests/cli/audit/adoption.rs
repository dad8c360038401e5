//! `driftlens.toml`, `--baseline` and `--since`.

use std::process::Command;

use super::{Checkout, fine, too_broad};

#[test]
fn the_configuration_is_read_from_the_root_and_a_typo_names_its_line() {
    let checkout = Checkout::new().with("apps/a.yaml", too_broad("a")).with("driftlens.toml", "warn = ['too-broad']\n");
    checkout.audit("apps").ends(0, "warning[too-broad]");
    checkout.write("driftlens.toml", "\nwarn = ['to-broad']\n");
    checkout.audit("apps").ends(2, "driftlens.toml:2");
}

#[test]
fn a_baseline_accepts_old_problems_wherever_their_lines_move() {
    let checkout = Checkout::new().with("apps/a.yaml", too_broad("a"));
    checkout.audit("--write-baseline known.json").ends(0, "Wrote known.json");
    checkout.write("apps/a.yaml", format!("# Moved.\n{}", too_broad("a")));
    checkout.audit("apps --baseline known.json").ends(0, "1 accepted");
    checkout.write("apps/b.yaml", too_broad("b"));
    let run = checkout.audit("--baseline known.json");
    run.ends(1, "--> apps/b.yaml:9");
    assert!(!run.stdout.contains("--> apps/a.yaml") && !run.stdout.contains("apps: a"), "{run}");
    checkout.audit("--write-baseline known.json").ends(0, "Wrote known.json");
}

#[test]
fn another_file_is_neither_read_nor_replaced_as_a_baseline() {
    let checkout = Checkout::new().with("a.yaml", too_broad("a"));
    checkout.audit("--baseline a.yaml").ends(2, "no baseline");
    checkout.audit("--write-baseline a.yaml").ends(2, "not replaced");
    assert_eq!(checkout.read("a.yaml"), too_broad("a").as_bytes());
}

fn git(checkout: &Checkout, lines: &[&str]) {
    for line in lines {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]);
        git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
        let output = git.args(line.split(' ')).current_dir(checkout.path("")).output().expect("Git is installed");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn since_holds_a_branch_against_where_it_started() {
    let checkout = Checkout::new().with("old é.yaml", too_broad("old"));
    git(&checkout, &["init --initial-branch main", "add .", "commit -m start", "branch work"]);
    checkout.write("old é.yaml", fine("old"));
    git(&checkout, &["commit -am narrow", "checkout work"]);
    checkout.audit("--since main").ends(0, "No ignore rule hides anything new.");

    checkout.write("new.yaml", fine("new"));
    checkout.audit("--since main").ends(0, "Newly hidden\n  ok  /spec/replicas  apps/Deployment  new\n");
    checkout.write("new.yaml", too_broad("new"));
    checkout.audit("--since main").ends(1, "--> new.yaml:9");

    checkout.write("new.yaml", fine("new"));
    checkout.write("moved.yaml", too_broad("old"));
    checkout.audit("--since main").ends(1, "moved.yaml:9");
    git(&checkout, &["rm old*"]);
    checkout.audit("--since main").ends(0, "Audit passed");

    checkout.audit("--since gone").ends(2, "no commit `gone`");
    checkout.audit("--since=--all").ends(2, "no commit `--all`");
}
