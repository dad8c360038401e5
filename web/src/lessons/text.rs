//! A lesson's text.

use driftlens_model::course::{Block, Inline};
use leptos::prelude::*;

/// The blocks as elements. Whatever the author wrote stays text.
#[component]
pub fn LessonText(blocks: Vec<Block>) -> impl IntoView {
    view! { <div class="lesson-text">{blocks.into_iter().map(block).collect_view()}</div> }
}

fn block(block: Block) -> AnyView {
    let items =
        |items: Vec<Vec<Inline>>| items.into_iter().map(|item| view! { <li>{inlines(item)}</li> }).collect_view();
    match block {
        Block::Paragraph(content) => view! { <p>{inlines(content)}</p> }.into_any(),
        Block::Heading(content) => view! { <h3>{inlines(content)}</h3> }.into_any(),
        Block::Bullets(list) => view! { <ul>{items(list)}</ul> }.into_any(),
        Block::Numbers(list) => view! { <ol>{items(list)}</ol> }.into_any(),
        Block::Code(code) => view! { <pre>{code}</pre> }.into_any(),
    }
}

fn inlines(content: Vec<Inline>) -> Vec<AnyView> {
    let inline = |inline| match inline {
        Inline::Text(text) => text.into_any(),
        Inline::Code(code) => view! { <code>{code}</code> }.into_any(),
        Inline::Strong(content) => view! { <b>{inlines(content)}</b> }.into_any(),
        Inline::Emphasis(content) => view! { <i>{inlines(content)}</i> }.into_any(),
        Inline::Link { label, url } => {
            view! { <a href=url target="_blank" rel="noopener noreferrer">{inlines(label)}</a> }.into_any()
        }
    };
    content.into_iter().map(inline).collect()
}
