//! Which generated Application the other views are about.

use crate::dom::prelude::*;
use crate::logic::applications::title;
use crate::state::{Store, generating};
use crate::views::View;

/// A select of the Applications, while the rules make several.
pub fn picker(store: Store) -> Html {
    let choices = Memo::new(move |_| {
        store.shown().applications.iter().map(|it| (it.name.clone(), it.is_in_use)).collect::<Vec<_>>()
    });
    let has_several = Memo::new(move |_| choices.read().len() > 1);
    let options = move || {
        let choices = choices.read();
        let other = choices.iter().all(|(_, is_in_use)| !is_in_use).then(|| option("", "Not a generated one", true));
        let generated = choices.iter().map(|(name, is_in_use)| option(name, &title(name), *is_in_use));
        other.into_iter().chain(generated).collect::<Vec<_>>()
    };
    let choose = move |event| generating::choose(store, event_target_value(&event));
    let bar = move || {
        html! {
            <div class="application-picker">
                <label>"Application" <select disabled=store.is_read_only() on:change=choose>{options}</select></label>
                {view_link(store, View::Applications, "See how it is made →")}
            </div>
        }
    };
    (move || has_several.get().then(bar)).into_html()
}

fn option(value: &str, label: &str, is_selected: bool) -> Html {
    html! { <option value=value prop:selected=is_selected>{label}</option> }
}

/// A link to another view of the same scenario. An embed stays on its view.
pub fn view_link(store: Store, view: View, label: &'static str) -> Option<Html> {
    let show = move |_| store.view.set(view.link_name().to_owned());
    (!store.is_embed()).then(|| html! { <button class="link" on:click=show>{label}</button> })
}
