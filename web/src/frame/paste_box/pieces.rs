//! Each paste with its pieces, and where each of those goes.

use driftlens_model::Input;
use driftlens_model::intake::SortedPiece;
use leptos::prelude::*;

use crate::components::{CodeBlock, CopyButton, Glyph, Icon, Paragraph, Pill, Prose, ShowMore, Tone};
use crate::logic::wording;
use crate::state::use_store;

/// How many pieces of one paste show at first.
const PAGE: usize = 8;
/// How much of a paste's text is drawn. Copy gives all of it.
const MOST_CHARACTERS: usize = 20_000;
/// The inputs, in the order of the choice.
const CHOICES: [Input; 5] = [Input::Rules, Input::Desired, Input::Live, Input::Crds, Input::Output];

/// The pastes, and what is typed as the last.
#[component]
pub fn PasteList() -> impl IntoView {
    let store = use_store();
    let count = Memo::new(move |_| store.intake.read().held.count());
    view! {
        <ul class="pastes" aria-label="What you pasted">
            <For each=move || 0..count.get() key=|paste| *paste let:paste>
                <PasteItem paste />
            </For>
        </ul>
    }
}

#[component]
fn PasteItem(paste: usize) -> impl IntoView {
    let store = use_store();
    let pieces = Memo::new(move |_| {
        let sorted = store.intake.read().sorted.clone();
        let own = sorted.pieces.iter().enumerate().filter(|(_, piece)| piece.paste == paste);
        own.map(|(index, _)| index).collect::<Vec<_>>()
    });
    let name = Memo::new(move |_| match store.intake.read().held.pastes.get(paste) {
        Some(file) if !file.name.is_empty() => file.name.clone(),
        Some(_) => format!("Paste {}", paste + 1),
        None => "What you typed".to_owned(),
    });
    let text = Signal::derive(move || {
        store.intake.read().held.pastes.get(paste).map(|it| it.text.clone()).unwrap_or_default()
    });
    let is_typed = move || store.intake.read().held.pastes.len() <= paste;
    let shows_text = RwSignal::new(false);
    let limit = RwSignal::new(PAGE);
    let drawn = move || pieces.get().into_iter().take(limit.get());
    view! {
        <li class="paste">
            <div class="paste-head">
                <h3>{move || name.get()}</h3>
                <Show when=move || { pieces.read().len() > 2 }>
                    <select
                        aria-label=move || format!("Move all of {}", name.get())
                        on:change=move |event| {
                            store.correct_pieces(&pieces.get(), chosen(&event_target_value(&event)));
                            event_target::<web_sys::HtmlSelectElement>(&event).set_selected_index(0);
                        }
                    >
                        <option disabled selected>"Move all to…"</option>
                        <Choices current=Signal::stored(None) />
                    </select>
                </Show>
                <button
                    class="button quiet small"
                    hidden=is_typed
                    aria-expanded=move || shows_text.get().to_string()
                    on:click=move |_| shows_text.set(!shows_text.get())
                >
                    "Text"
                </button>
                <button
                    class="button quiet small square"
                    hidden=is_typed
                    aria-label=move || format!("Remove {}", name.get())
                    disabled=move || store.intake.read().is_sorting
                    on:click=move |_| store.remove_paste(paste)
                >
                    <Icon glyph=Glyph::Close />
                </button>
            </div>
            <Show when=move || shows_text.get()>
                <div class="copyable">
                    <CodeBlock label=name.get() text=Signal::derive(move || text.get().chars().take(MOST_CHARACTERS).collect::<String>()) />
                    <CopyButton what=name.get() class="small" text />
                </div>
            </Show>
            <ul>
                <For each=drawn key=|index| *index let:index>
                    <Piece index />
                </For>
            </ul>
            <ShowMore left=Signal::derive(move || pieces.read().len().saturating_sub(limit.get())) limit factor=4 />
            <Show when=move || pieces.read().is_empty() && !store.intake.read().is_sorting>
                <p class="card-note hint">"There is nothing in it to sort."</p>
            </Show>
        </li>
    }
}

/// The choice is drawn once, so that it keeps the focus when the answer to it comes.
#[component]
fn Piece(index: usize) -> impl IntoView {
    let store = use_store();
    let piece = Memo::new(move |_| store.intake.read().sorted.pieces.get(index).cloned());
    let label = move || piece.get().map(|piece| format!("Where {} goes", piece.what.replace('`', "")));
    view! {
        <li class="piece">
            {move || piece.get().map(|piece| view! { <Description piece /> })}
            <select aria-label=label on:change=move |event| store.correct_pieces(&[index], chosen(&event_target_value(&event)))>
                <Choices current=Signal::derive(move || piece.get().map(|piece| piece.input)) />
            </select>
        </li>
    }
}

#[component]
fn Description(piece: SortedPiece) -> impl IntoView {
    let SortedPiece { line, end_line, mut what, because, is_guess, .. } = piece;
    if let Some(first) = what.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    let lines = if end_line > line { format!("Lines {line} to {end_line}") } else { format!("Line {line}") };
    view! {
        <div>
            <p class="piece-name"><span><Prose text=what /></span> {is_guess.then(|| view! { <Pill text="a guess" tone=Tone::Warning /> })}</p>
            <Paragraph class="hint" text=format!("{lines}: {because}") />
        </div>
    }
}

/// The options of a choice, of which one may be `current`.
#[component]
fn Choices(current: Signal<Option<Option<Input>>>) -> impl IntoView {
    let option = move |input: Option<Input>| {
        view! {
            <option value=input.map_or("", Input::key) prop:selected=move || current.get() == Some(input)>
                {input.map_or("Leave out", |input| wording::input_name(input, false))}
            </option>
        }
    };
    CHOICES.map(Some).into_iter().chain([None]).map(option).collect_view()
}

fn chosen(value: &str) -> Option<Input> {
    CHOICES.into_iter().find(|input| input.key() == value)
}
