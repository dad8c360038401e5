//! Markup that is not in the document yet.

use std::rc::Rc;

use leptos::ev::EventDescriptor;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement};

use super::value::{IntoValue, Value};

/// A part of the page. It is a single pointer, which keeps the code that passes it around small.
pub struct Html(pub(super) Box<Content>);

pub(super) enum Content {
    /// An empty one stands for nothing.
    Text(String),
    List(Vec<Html>),
    /// One element's markup, and what fills its holes.
    Template(&'static str, Vec<Hole>),
    /// It is drawn again whenever a signal that it reads changes.
    Reactive(Box<dyn Fn() -> Html>),
}

pub(super) type Handler = Rc<dyn Fn(Event)>;

pub(super) enum Hole {
    Child(Html),
    Attribute(&'static str, Value),
    Listener(&'static str, Handler),
    Reference(NodeRef),
}

/// A way to an element, from the moment that it is made. Such an element is never reused for other content.
#[derive(Clone, Copy)]
pub struct NodeRef(pub(super) RwSignal<Option<HtmlElement>, LocalStorage>);

impl NodeRef {
    /// One that leads nowhere yet.
    pub fn new() -> Self {
        Self(RwSignal::new_local(None))
    }

    /// The element, as the type that the markup gives it.
    pub fn get<T: JsCast>(self) -> Option<T> {
        self.0.get().map(JsCast::unchecked_into)
    }
}

/// What `html!` calls.
impl Html {
    #[inline(never)]
    pub fn template(markup: &'static str) -> Self {
        Self(Box::new(Content::Template(markup, Vec::new())))
    }

    #[inline(never)]
    pub fn list() -> Self {
        Self(Box::new(Content::List(Vec::new())))
    }

    #[inline(never)]
    pub fn item(mut self, item: Self) -> Self {
        if let Content::List(items) = &mut *self.0 {
            items.push(item);
        }
        self
    }

    pub fn child(self, child: impl IntoHtml) -> Self {
        self.fill_child(child.into_html())
    }

    pub fn attribute(self, name: &'static str, value: impl IntoValue) -> Self {
        self.fill(Hole::Attribute(name, value.into_value()))
    }

    pub fn on<E: EventDescriptor<EventType: JsCast>>(
        self,
        name: &'static str,
        _: E,
        handle: impl Fn(E::EventType) + 'static,
    ) -> Self {
        self.fill(Hole::Listener(name, Rc::new(move |event: Event| handle(event.unchecked_into()))))
    }

    pub fn node_ref(self, reference: NodeRef) -> Self {
        self.fill(Hole::Reference(reference))
    }

    #[inline(never)]
    fn fill_child(self, child: Self) -> Self {
        self.fill(Hole::Child(child))
    }

    #[inline(never)]
    fn fill(mut self, hole: Hole) -> Self {
        if let Content::Template(_, holes) = &mut *self.0 {
            holes.push(hole);
        }
        self
    }

    #[inline(never)]
    fn reactive(draw: Box<dyn Fn() -> Self>) -> Self {
        Self(Box::new(Content::Reactive(draw)))
    }
}

impl Default for Html {
    fn default() -> Self {
        String::new().into_html()
    }
}

impl<T: IntoHtml> FromIterator<T> for Html {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut list = Self::list();
        for item in items {
            list = list.item(item.into_html());
        }
        list
    }
}

/// What can stand between braces in `html!`.
pub trait IntoHtml {
    /// The markup. A string is text, whatever it holds.
    fn into_html(self) -> Html;
}

impl IntoHtml for Html {
    fn into_html(self) -> Html {
        self
    }
}

impl IntoHtml for String {
    #[inline(never)]
    fn into_html(self) -> Html {
        Html(Box::new(Content::Text(self)))
    }
}

macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl IntoHtml for $type {
            #[inline(never)]
            fn into_html(self) -> Html {
                self.to_string().into_html()
            }
        }
    )*};
}

as_text!(&str, &String, u32, usize);

impl<T: IntoHtml> IntoHtml for Option<T> {
    fn into_html(self) -> Html {
        self.map(T::into_html).unwrap_or_default()
    }
}

impl IntoHtml for Vec<Html> {
    fn into_html(self) -> Html {
        Html(Box::new(Content::List(self)))
    }
}

impl<T: IntoHtml, const N: usize> IntoHtml for [T; N] {
    fn into_html(self) -> Html {
        self.into_iter().collect()
    }
}

impl<T: IntoHtml + Clone + Send + Sync + 'static> IntoHtml for Memo<T> {
    fn into_html(self) -> Html {
        (move || self.get()).into_html()
    }
}

impl<T: IntoHtml, F: Fn() -> T + 'static> IntoHtml for F {
    fn into_html(self) -> Html {
        Html::reactive(Box::new(move || self().into_html()))
    }
}
