use driftlens_model::course::{Block, Inline};
use proptest::{prelude::*, test_runner::RngSeed};

use super::parse;

fn inlines(written: &str) -> Vec<Inline> {
    match &parse(written).unwrap()[..] {
        [Block::Paragraph(content)] => content.clone(),
        other => panic!("{written} is not one paragraph: {other:?}"),
    }
}

fn text(text: &str) -> Inline {
    Inline::Text(text.into())
}

#[test]
fn reads_every_kind_of_block() {
    let blocks = parse("## Why\nOne\n  line.\n\n- a\n  b\n\n- c\n1. d\n```yaml\n- <e>\n\n  f\n```\ng").unwrap();
    let expected = [
        Block::Heading(vec![text("Why")]),
        Block::Paragraph(vec![text("One line.")]),
        Block::Bullets(vec![vec![text("a b")], vec![text("c")]]),
        Block::Numbers(vec![vec![text("d")]]),
        Block::Code("- <e>\n\n  f".into()),
        Block::Paragraph(vec![text("g")]),
    ];
    assert_eq!(blocks, expected);
}

#[test]
fn reads_every_kind_of_mark() {
    let expected = [
        Inline::Strong(vec![text("a "), Inline::Code("**".into())]),
        Inline::Emphasis(vec![text("b")]),
        Inline::Link { label: vec![Inline::Code("c".into())], url: "https://example.com".into() },
        Inline::Code("`<d>".into()),
    ];
    let parts = ["**a `**`**", "*b*", "[`c`](https://example.com)", "`` `<d> ``"];
    assert_eq!(parts.map(|part| inlines(part).remove(0)), expected);
}

#[test]
fn a_mark_that_is_not_closed_stays_text() {
    let written = "2 * 3 < 7, a[0], `open, apps_Deployment and **this";
    assert_eq!(inlines(written), [text(written)]);
}

#[test]
fn refuses_html_images_and_other_schemes_where_they_stand() {
    let refusal = |written| parse(written).map_err(|refusal| (refusal.at, refusal.message)).unwrap_err();
    assert!(matches!(refusal("a\n\n- **b <img src=x>**"), (3, message) if message.contains("HTML")));
    assert!(refusal("![a](https://example.com/a.png)").1.contains("images"));
    assert!(refusal("[a](javascript:b)").1.contains("https://"));
    assert!(refusal("[a](//example.com)").1.contains("https://"));
}

#[test]
fn the_rest_of_commonmark_stays_text() {
    for written in [
        "_a_, __proto__ and &amp;",
        "> a\n> b",
        "a\n---\nb\n===",
        "~~~\na\n~~~",
        "[0]: first",
        "1) a\n2024. b",
        "[a[0]](b) [c](d \"e\") ![f](g \"h\")",
        "a\\\nb",
    ] {
        assert_eq!(inlines(written), [text(&written.replace('\n', " "))]);
    }
    assert_eq!(parse("- > 3\n- - a").unwrap(), [Block::Bullets(vec![vec![text("> 3")], vec![text("- a")]])]);
}

#[test]
fn indentation_means_nothing() {
    let expected = [
        Block::Paragraph(vec![text("a")]),
        Block::Numbers(vec![vec![text("b")]]),
        Block::Bullets(vec![vec![text("c")], vec![text("d")]]),
        Block::Code("e:\n  f".into()),
    ];
    assert_eq!(parse("    a\n2. b\n     - c\n  * d\n      ```\n      e:\n        f\n      ```").unwrap(), expected);
}

#[test]
fn marks_past_the_limit_stay_text() {
    let mut content = inlines(&("**".repeat(2000) + "a" + &"**".repeat(2000)));
    for _ in 0..4 {
        let [Inline::Strong(inner)] = &content[..] else { panic!("it is not bold") };
        content = inner.clone();
    }
    assert_eq!(content, [text(&("**".repeat(1996) + "a" + &"**".repeat(1996)))]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_text_keeps_its_letters_or_is_refused_at_a_line(written in "([-*_#<>!\\[\\]\\\\ \n\u{a0}é1.:&;=]|`é){0,40}") {
        match parse(&written) {
            Ok(blocks) => {
                prop_assert_eq!(format!("{blocks:?}").matches('é').count(), written.matches('é').count());
            }
            Err(refusal) => prop_assert!(refusal.at == 0 || written[..refusal.at].ends_with('\n')),
        }
    }
}
