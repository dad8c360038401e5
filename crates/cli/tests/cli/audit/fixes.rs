//! `--fix` and `--diff`.

use std::fs;

use super::{Checkout, application, fine};

fn fixable() -> String {
    application("a", "spec/replicas")
}

#[test]
fn a_fix_keeps_the_encoding_and_the_line_ends_and_a_second_run_changes_nothing() {
    let encodings: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.trim_end().into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let checkout = Checkout::new().with("a.yaml", encode(&format!("# Café 😀\n{}", fixable())));
        checkout.audit("--fix").ends(0, "fixed a.yaml:10");
        assert_eq!(checkout.audit("--fix").stderr, "");
        assert_eq!(checkout.read("a.yaml"), encode(&format!("# Café 😀\n{}", fine("a"))));
    }
}

#[cfg(unix)]
#[test]
fn a_fix_keeps_the_mode_and_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let checkout = Checkout::new().with("a.txt", fixable());
    fs::set_permissions(checkout.path("a.txt"), fs::Permissions::from_mode(0o750)).unwrap();
    symlink("a.txt", checkout.path("a.yaml")).unwrap();
    checkout.audit("--fix").ends(0, "fixed a.yaml:9");
    assert!(checkout.path("a.yaml").is_symlink());
    assert_eq!(checkout.read("a.txt"), fine("a").as_bytes());
    assert_eq!(fs::metadata(checkout.path("a.txt")).unwrap().permissions().mode() & 0o777, 0o750);
}

#[test]
fn a_file_that_cannot_be_written_back_stays_and_stops_no_other() {
    let damaged = [b"# caf\xe9\n", fixable().as_bytes()].concat();
    let checkout = Checkout::new().with("a.yaml", fixable()).with("b.yaml", fixable()).with("c.yaml", &damaged);
    let mut permissions = fs::metadata(checkout.path("a.yaml")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(checkout.path("a.yaml"), permissions).unwrap();
    let run = checkout.audit("--fix");
    run.ends(2, "it is read-only");
    run.ends(2, "not valid text");
    assert_eq!(checkout.read("a.yaml"), fixable().as_bytes());
    assert_eq!(checkout.read("b.yaml"), fine("a").as_bytes());
    assert_eq!(checkout.read("c.yaml"), damaged);
}

#[test]
fn a_diff_changes_nothing_and_masks_the_secrets_near_a_fix() {
    let secret = "---\n{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {password: correct-horse}}\n";
    let checkout = Checkout::new().with("a.yaml", fixable() + secret);
    let run = checkout.audit("--diff");
    run.ends(1, "--- a/a.yaml\n+++ b/a.yaml\n");
    run.ends(1, "\n-        - spec/replicas\n+        - /spec/replicas\n");
    assert!(!run.stdout.contains("correct-horse"), "{run}");
    checkout.audit("--diff --show-secrets").ends(1, "correct-horse");
    assert_eq!(checkout.read("a.yaml"), (fixable() + secret).as_bytes());
}
