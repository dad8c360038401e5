//! A lesson's text.

use driftlens_model::course::{Block, Inline};

use crate::dom::prelude::*;

/// The blocks as elements. Whatever the author wrote stays text.
pub fn text(blocks: &[Block]) -> Html {
    html! { <div class="lesson-text">{blocks.iter().map(block).collect::<Html>()}</div> }
}

fn block(block: &Block) -> Html {
    let items = |items: &[Vec<Inline>]| items.iter().map(|item| html! { <li>{inlines(item)}</li> }).collect::<Html>();
    match block {
        Block::Paragraph(content) => html! { <p>{inlines(content)}</p> },
        Block::Heading(content) => html! { <h3>{inlines(content)}</h3> },
        Block::Bullets(list) => html! { <ul>{items(list)}</ul> },
        Block::Numbers(list) => html! { <ol>{items(list)}</ol> },
        Block::Code(code) => html! { <pre>{code}</pre> },
    }
}

fn inlines(content: &[Inline]) -> Vec<Html> {
    let inline = |inline: &Inline| match inline {
        Inline::Text(text) => text.into_html(),
        Inline::Code(code) => html! { <code>{code}</code> },
        Inline::Strong(content) => html! { <b>{inlines(content)}</b> },
        Inline::Emphasis(content) => html! { <i>{inlines(content)}</i> },
        Inline::Link { label, url } => {
            html! { <a href=url target="_blank" rel="noopener noreferrer">{inlines(label)}</a> }
        }
    };
    content.iter().map(inline).collect()
}
