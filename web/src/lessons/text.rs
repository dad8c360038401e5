//! A lesson's text.

use driftlens_model::course::{Block, Inline};
use leptos::prelude::*;

/// The blocks as elements. Whatever the author wrote stays text.
pub fn text(blocks: &[Block]) -> AnyView {
    view! { <div class="lesson-text">{blocks.iter().map(block).collect::<Vec<_>>()}</div> }.into_any()
}

fn block(block: &Block) -> AnyView {
    let items = |items: &[Vec<Inline>]| items.iter().map(|item| view! { <li>{inlines(item)}</li> }).collect_view();
    match block {
        Block::Paragraph(content) => view! { <p>{inlines(content)}</p> }.into_any(),
        Block::Heading(content) => view! { <h3>{inlines(content)}</h3> }.into_any(),
        Block::Bullets(list) => view! { <ul>{items(list)}</ul> }.into_any(),
        Block::Numbers(list) => view! { <ol>{items(list)}</ol> }.into_any(),
        Block::Code(code) => view! { <pre>{code.clone()}</pre> }.into_any(),
    }
}

fn inlines(content: &[Inline]) -> Vec<AnyView> {
    let inline = |inline: &Inline| match inline {
        Inline::Text(text) => text.clone().into_any(),
        Inline::Code(code) => view! { <code>{code.clone()}</code> }.into_any(),
        Inline::Strong(content) => view! { <b>{inlines(content)}</b> }.into_any(),
        Inline::Emphasis(content) => view! { <i>{inlines(content)}</i> }.into_any(),
        Inline::Link { label, url } => {
            view! { <a href=url.clone() target="_blank" rel="noopener noreferrer">{inlines(label)}</a> }.into_any()
        }
    };
    content.iter().map(inline).collect()
}
