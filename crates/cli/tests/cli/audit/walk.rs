//! Which files are read, and what they are called.

use std::fs;

use super::{Checkout, fine, too_broad};
use crate::folder::Run;

#[test]
fn what_git_ignores_is_left_out_unless_it_is_named() {
    let checkout = Checkout::new()
        .with(".gitignore", "\u{feff}build/\r\n*.local.yaml\r\n")
        .with(".git/info/exclude", "mine.yaml\n")
        .with(".hidden/.gitignore", "!kept.local.yaml\n")
        .with(".hidden/kept.local.yaml", fine("a"))
        .with("b.local.yaml", too_broad("b"))
        .with("mine.yaml", too_broad("c"))
        .with("build/apps/d.local.yaml", too_broad("d"));
    assert_eq!(checkout.rows(""), ["ok .hidden/kept.local.yaml:9"]);
    assert_eq!(checkout.rows("build/apps"), ["too-broad d.local.yaml:9"]);
    assert_eq!(checkout.rows("mine.yaml"), ["too-broad mine.yaml:9"]);
}

#[test]
fn a_part_of_a_repository_is_judged_with_the_rest_and_named_for_each_reader() {
    let checkout = Checkout::new().with("apps/prod/a.yaml", fine("a")).with("apps/b.yaml", too_broad("b"));
    assert_eq!(checkout.rows("apps/prod"), ["ok a.yaml:9"]);
    assert_eq!(checkout.rows("apps/prod web"), ["ok apps/prod/a.yaml:9"]);
    let in_web = |line| Run::of(checkout.command(line).current_dir(checkout.path("web")), "");
    in_web("../apps").ends(1, "--> ../apps/b.yaml:9");
    in_web("../apps --format github").ends(1, "::error file=apps/b.yaml,line=9,");
}

#[test]
fn without_a_root_nothing_beside_the_path_is_read() {
    let checkout = Checkout::new().with("a.yaml", fine("a"));
    fs::remove_dir_all(checkout.path(".git")).unwrap();
    assert_eq!(checkout.rows("."), ["ok a.yaml:9"]);
    assert_eq!(checkout.rows("a.yaml"), ["needs-live a.yaml:9"]);
}

#[test]
fn the_remotes_of_a_worktree_tell_another_repository() {
    let checkout = Checkout::new().with("a.yaml", fine("a")).with("../main/worktrees/a/commondir", "../..\n");
    fs::remove_dir_all(checkout.path(".git")).unwrap();
    checkout.write(".git", "gitdir: ../main/worktrees/a\n");
    checkout.write("../main/config", "[remote \"origin\"]\n\turl = git@git.example.com:platform.git\n");
    assert_eq!(checkout.rows(""), ["ok a.yaml:9"]);
    checkout.write("../main/config", "[remote \"origin\"]\n\turl = git@git.example.com:other.git\n");
    assert_eq!(checkout.rows(""), ["needs-live a.yaml:9"]);
}

#[test]
fn huge_and_binary_files_get_a_message() {
    let checkout = Checkout::new().with("a.yaml", fine("a")).with("binary.yaml", b"\x1f\x8b\0\x01");
    fs::File::create(checkout.path("huge.yaml")).unwrap().set_len(1 << 27).unwrap();
    let run = checkout.audit("");
    run.ends(0, "It is a binary file.\n    binary.yaml\n");
    run.ends(0, "MiB.\n    huge.yaml\n");
}

#[test]
fn a_byte_that_is_no_utf8_does_not_let_rules_pass_unchecked() {
    let checkout = Checkout::new().with("a.yaml", fine("a"));
    checkout.write("b.yaml", [b"# caf\xe9\n", too_broad("b").as_bytes()].concat());
    checkout.audit("").ends(1, "--> b.yaml:10");
}

#[cfg(unix)]
#[test]
fn links_are_followed_only_to_files_of_the_checkout() {
    let checkout = Checkout::new().with("a.txt", fine("a")).with("../outside/b.yaml", too_broad("b"));
    let links = [
        ("a.txt", "a.yaml"),
        ("..", "web/up"),
        ("self", "self"),
        ("../outside", "out"),
        ("../outside/b.yaml", "b.yaml"),
    ];
    for (target, link) in links {
        std::os::unix::fs::symlink(target, checkout.path(link)).unwrap();
    }
    assert_eq!(checkout.rows(""), ["ok a.yaml:9"]);
    let run = checkout.audit("");
    run.ends(0, "makes a loop.\n    web/up\n");
    run.ends(0, "out of the checkout.\n    b.yaml\n    out\n");
    run.ends(0, "cannot be followed");
}
