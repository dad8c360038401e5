//! Reading an edited text with what is known of the one before.

use driftlens_manifest::{KnownParts, Node, Source, Stream, read, read_again};
use driftlens_model::Input;
use proptest::{prelude::*, test_runner::RngSeed};

const PARTS: [&str; 12] = [
    "a: 1\nb:\n- c\n-\n- {d: , e: [f]}\n",
    "# é\ntext: |\n  😀\n\nempty:\n",
    "a: 1\na: 2\n",
    "{\"a\": [1, {}]} {\"b\": null}\n",
    "a: &x {b: 1}\nc: *x\n",
    "<<: {a: 1}\nb: 2\n",
    "a: [\nb\n]\nc: \"d\ne\"\n",
    "a: [\n",
    "a: 1\r\nb: 'c'\r\n",
    "  a: 1\n",
    "null\n",
    "# nothing\n",
];

/// All that can be seen of a stream.
fn described(stream: &Stream) -> Vec<String> {
    let describe = |node: Node| {
        let duplicates = Vec::from_iter(node.duplicate_keys());
        format!("{:?}", (node.value(), node.style(), node.lead_span(), node.value_span(), node.place(), duplicates))
    };
    let nodes = stream.documents.iter().flat_map(Node::descendants).map(describe);
    nodes.chain(stream.errors.iter().map(|error| format!("{:?} at {}", error.cause, error.at))).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn gives_what_a_first_reading_gives(
        texts in prop::collection::vec(prop::collection::vec(prop::sample::select(&PARTS[..]), 0..7), 2..5)
    ) {
        let mut known = KnownParts::default();
        for parts in texts {
            let source = Source::new(Input::Live, parts.join("---\n"));
            let (stream, now_known) = read_again(&source, &known);
            prop_assert_eq!(described(&stream), described(&read(&source)));
            known = now_known;
        }
    }
}

#[test]
fn an_unchanged_document_shares_its_value() {
    let (before, known) = read_again(&Source::new(Input::Live, "a: 1\n---\nb: [2]\n"), &KnownParts::default());
    let (after, _) = read_again(&Source::new(Input::Live, "a: 1\nc: 3\n---\nb: [2]\n"), &known);
    assert_eq!(after.documents[1].value().identity(), before.documents[1].value().identity());
    assert_eq!(after.documents[1].place().line, 4);
}
