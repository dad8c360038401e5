//! Patterns, each with what Go 1.26 makes of it.

use crate::{Error, Searcher};

fn find(pattern: &str, text: &str) -> Result<Vec<String>, Error> {
    let matches = Searcher::default().find(pattern, text, usize::MAX, &mut |_| true)?;
    Ok(matches.found.into_iter().map(|found| text[found.whole].into()).collect())
}

fn steps(searcher: &mut Searcher, pattern: &str, text: &str) -> usize {
    let mut paid = 0;
    let pay = &mut |steps| {
        paid += steps;
        true
    };
    searcher.find(pattern, text, usize::MAX, pay).unwrap();
    paid
}

#[track_caller]
fn finds(pattern: &str, text: &str, expected: &[&str]) {
    assert_eq!(find(pattern, text).unwrap(), expected, "{pattern}");
}

#[test]
fn perl_classes_and_word_boundaries_are_ascii() {
    finds(r"\w+", "Zürich", &["Z", "rich"]);
    finds(r"\d", "1٢", &["1"]);
    finds(r"\s", "\u{a0}\x0b ", &[" "]);
    finds(r"[^\W]+", "aéb", &["a", "b"]);
    finds(r"\br\w*", "Zürich", &["rich"]);
}

#[test]
fn unicode_classes_and_case_folding_are_not() {
    finds(r"\pL+", "Zürich 1", &["Zürich"]);
    finds(r"[\p{Greek}\d]+", "aβ1", &["β1"]);
    finds(r"\p{^Lu}\P{^Lu}", "aÉ", &["aÉ"]);
    finds("(?i)é", "É", &["É"]);
}

#[test]
fn what_starts_no_operator_is_literal() {
    finds(r"[\w-.]+", "a-b.c/d", &["a-b.c", "d"]);
    finds("{a}|a{,2}|a{01}", "{a} a{,2} a{01}", &["{a}", "a{,2}", "a{01}"]);
    finds("[][]|[a&&b]", "[&]", &["[", "&", "]"]);
    finds(r"\<\101\x42\Q.*\E+", "<AB.**", &["<AB.**"]);
}

#[test]
fn what_go_refuses_is_invalid() {
    let refused = r"a** a++ * (?=a) (?<!a) (?x)a (?i-) \1 \u0041 \Z [\b] [b-a] [a-\d] [[:no:]] [a (a a) a{1001} a{2,1}";
    for pattern in refused.split(' ').chain(["(a{100}){50}"]) {
        assert_eq!(find(pattern, ""), Err(Error::Invalid), "{pattern}");
    }
}

#[test]
fn what_is_not_read_is_unsupported() {
    for pattern in [r"\p{Letter}", r"\x{D800}", "a(?i)*", &("(".repeat(33) + &")".repeat(33))] {
        assert_eq!(find(pattern, ""), Err(Error::Unsupported), "{pattern}");
    }
}

#[test]
fn a_replacement_names_groups_as_in_go() {
    let matches = Searcher::default().find("(?<x>b)|(?<x>a)", "a", 1, &mut |_| true).unwrap();
    let pieces = matches.expand(&matches.found[0], "a", "$x ${2}y $2y $0 $02 $$ $ ${x");
    assert_eq!(pieces.concat(), "a ay  a  $ $ ${x");
}

#[test]
fn a_search_pays_for_counts_and_for_reading_ahead() {
    let text = "a".repeat(400);
    let price = |pattern| steps(&mut Searcher::default(), pattern, &text);
    assert!(price("[ab]{900}c") > 50 * price("[ab]c"));
    assert!(price("a*b|a") > 5 * price("ab|a"));
}

#[test]
fn only_a_searchers_own_past_lowers_its_price() {
    let mut searcher = Searcher::default();
    let first = steps(&mut searcher, "a+", "a");
    assert!(steps(&mut searcher, "a+", "a") < first);
    assert_eq!(steps(&mut Searcher::default(), "a+", "a"), first);
}
