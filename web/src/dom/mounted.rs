//! Markup in the document, and how it is brought up to date.
//!
//! Elements of the same template are updated in place, so that the focus stays where it is. Dropping a part ends its
//! effects at once.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, Node};

use super::html::{Content, Handler, Hole, Html};
use super::template;
use super::value::{self, Value};

/// Every part has at least one node, by which it finds its place.
pub(super) enum Mounted {
    Text(Node, String),
    /// The node marks the end.
    List(Node, Vec<Mounted>),
    Template(Node, &'static str, Vec<Filled>),
    Reactive(Rc<RefCell<Mounted>>, #[expect(dead_code, reason = "it runs until it is dropped")] RenderEffect<()>),
}

pub(super) enum Filled {
    Child(Mounted),
    Attribute(Attribute),
    Listener(&'static str, Rc<RefCell<Handler>>),
    Reference,
}

pub(super) struct Attribute {
    element: Element,
    name: &'static str,
    /// What it was set to last, unless an effect sets it.
    value: Option<Option<String>>,
    effect: Option<RenderEffect<()>>,
}

fn render_effect(run: Box<dyn Fn()>) -> RenderEffect<()> {
    RenderEffect::new(move |_| run())
}

fn insert(node: &Node, before: &Node) {
    before.parent_node().unwrap_throw().insert_before(node, Some(before)).unwrap_throw();
}

fn text_before(text: &str, before: &Node) -> Node {
    let node = document().create_text_node(text).into();
    insert(&node, before);
    node
}

impl Mounted {
    /// Puts markup at the end of an element.
    pub(super) fn append(html: Html, parent: &Node) -> Self {
        Self::new(html, &parent.append_child(&document().create_text_node("")).unwrap_throw())
    }

    fn new(html: Html, before: &Node) -> Self {
        match *html.0 {
            Content::Text(text) => Self::Text(text_before(&text, before), text),
            Content::List(items) => {
                let end = text_before("", before);
                let items = items.into_iter().map(|item| Self::new(item, &end)).collect();
                Self::List(end, items)
            }
            Content::Template(markup, holes) => {
                let (root, nodes) = template::instantiate(markup);
                let filled = holes.into_iter().zip(nodes).map(|(hole, node)| Filled::new(hole, node)).collect();
                insert(&root, before);
                Self::Template(root, markup, filled)
            }
            Content::Reactive(draw) => {
                let content = Rc::new(RefCell::new(Self::new(Html::default(), before)));
                // The effect's task outlives the effect by a moment, and must not keep inner effects running.
                let weak = Rc::downgrade(&content);
                let redraw = move || weak.upgrade().iter().for_each(|content| content.borrow_mut().update(draw()));
                Self::Reactive(content, render_effect(Box::new(redraw)))
            }
        }
    }

    fn update(&mut self, html: Html) {
        match (&mut *self, *html.0) {
            (Self::Text(node, old), Content::Text(text)) => {
                if *old != text {
                    node.set_node_value(Some(&text));
                    *old = text;
                }
            }
            (Self::List(end, old), Content::List(items)) => {
                old.drain(items.len().min(old.len())..).for_each(|gone| gone.remove());
                for (index, item) in items.into_iter().enumerate() {
                    match old.get_mut(index) {
                        Some(kept) => kept.update(item),
                        None => old.push(Self::new(item, end)),
                    }
                }
            }
            (Self::Template(_, old, filled), Content::Template(markup, holes))
                if *old == markup && filled.iter().zip(&holes).all(|(filled, hole)| filled.takes(hole)) =>
            {
                filled.iter_mut().zip(holes).for_each(|(filled, hole)| filled.update(hole));
            }
            (_, content) => {
                let new = Self::new(Html(Box::new(content)), &self.first_node());
                std::mem::replace(self, new).remove();
            }
        }
    }

    fn first_node(&self) -> Node {
        match self {
            Self::Text(node, _) | Self::Template(node, ..) => node.clone(),
            Self::List(end, items) => items.first().map_or_else(|| end.clone(), Self::first_node),
            Self::Reactive(content, _) => content.borrow().first_node(),
        }
    }

    fn remove(&self) {
        match self {
            Self::Text(node, _) | Self::Template(node, ..) => node.unchecked_ref::<Element>().remove(),
            Self::List(end, items) => {
                items.iter().for_each(Self::remove);
                end.unchecked_ref::<Element>().remove();
            }
            Self::Reactive(content, _) => content.borrow().remove(),
        }
    }
}

impl Filled {
    fn new(hole: Hole, node: Node) -> Self {
        match hole {
            Hole::Child(child) => Self::Child(Mounted::new(child, &node)),
            Hole::Attribute(name, value) => {
                let mut attribute = Attribute { element: node.unchecked_into(), name, value: None, effect: None };
                attribute.set(value);
                Self::Attribute(attribute)
            }
            Hole::Listener(name, handler) => {
                let current = Rc::new(RefCell::new(handler));
                let weak = Rc::downgrade(&current);
                // An effect can cause an event, as by moving the focus, and must not track what the handler reads.
                let listener = Closure::<dyn Fn(Event)>::new(move |event| {
                    if let Some(handle) = weak.upgrade().map(|current| current.borrow().clone()) {
                        untrack(|| handle(event));
                    }
                });
                node.add_event_listener_with_callback(name, listener.into_js_value().unchecked_ref()).unwrap_throw();
                Self::Listener(name, current)
            }
            Hole::Reference(reference) => {
                reference.0.set(Some(node.unchecked_into()));
                Self::Reference
            }
        }
    }

    /// Two templates can have the same markup and other holes.
    fn takes(&self, hole: &Hole) -> bool {
        match (self, hole) {
            (Self::Child(_), Hole::Child(_)) => true,
            (Self::Attribute(Attribute { name, .. }), Hole::Attribute(other, _))
            | (Self::Listener(name, _), Hole::Listener(other, _)) => name == other,
            _ => false,
        }
    }

    fn update(&mut self, hole: Hole) {
        match (self, hole) {
            (Self::Child(old), Hole::Child(child)) => old.update(child),
            (Self::Attribute(attribute), Hole::Attribute(_, value)) => attribute.set(value),
            (Self::Listener(_, current), Hole::Listener(_, handler)) => *current.borrow_mut() = handler,
            _ => {}
        }
    }
}

impl Attribute {
    fn set(&mut self, value: Value) {
        let (element, name) = (&self.element, self.name);
        match value {
            // The user can change a property behind its back.
            Value::Fixed(value) if self.value.as_ref() == Some(&value) && !name.starts_with("prop:") => {}
            Value::Fixed(value) => {
                value::set(element, name, value.as_deref());
                (self.value, self.effect) = (Some(value), None);
            }
            Value::Reactive(get) => {
                let element = element.clone();
                let effect = render_effect(Box::new(move || value::set(&element, name, get().as_deref())));
                (self.value, self.effect) = (None, Some(effect));
            }
        }
    }
}
