//! Makes an element from the markup that `html!` wrote, and finds its holes.

use std::cell::RefCell;

use leptos::prelude::document;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{Element, HtmlTemplateElement, Node};

/// The attribute that says how many holes an element has.
const HOLES: &str = "_";

thread_local! {
    /// Each piece of markup is parsed once, and cloned from then on.
    static PARSED: RefCell<Vec<(&'static str, Node)>> = const { RefCell::new(Vec::new()) };
}

/// A new element, and the node of each hole: an element for its own holes, a comment for a child's.
pub(super) fn instantiate(markup: &'static str) -> (Node, Vec<Node>) {
    let root = PARSED.with_borrow_mut(|parsed| {
        let at = parsed.iter().position(|(known, _)| std::ptr::eq(*known, markup)).unwrap_or_else(|| {
            parsed.push((markup, parse(markup)));
            parsed.len() - 1
        });
        parsed[at].1.clone_node_with_deep(true).unwrap_throw()
    });
    let mut holes = Vec::new();
    find_holes(&root, &mut holes);
    (root, holes)
}

fn parse(markup: &str) -> Node {
    let template: HtmlTemplateElement = document().create_element("template").unwrap_throw().unchecked_into();
    template.set_inner_html(markup);
    document().import_node_with_deep(&template.content().first_child().unwrap_throw(), true).unwrap_throw()
}

fn find_holes(node: &Node, holes: &mut Vec<Node>) {
    match node.node_type() {
        Node::COMMENT_NODE => holes.push(node.clone()),
        Node::ELEMENT_NODE => {
            let element: &Element = node.unchecked_ref();
            if let Some(count) = element.get_attribute(HOLES) {
                element.remove_attribute(HOLES).unwrap_throw();
                holes.extend(std::iter::repeat_n(node.clone(), count.parse().unwrap_or(0)));
            }
            std::iter::successors(node.first_child(), Node::next_sibling).for_each(|child| find_holes(&child, holes));
        }
        _ => {}
    }
}
