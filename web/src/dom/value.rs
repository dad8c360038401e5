//! The value of an attribute, of a `class:` switch or of a `prop:` property.

use leptos::prelude::*;
use wasm_bindgen::{JsValue, UnwrapThrowExt};
use web_sys::Element;

/// A value, or how to get the current one.
pub enum Value {
    /// `false` is nothing, and `true` is an empty string.
    Fixed(Option<String>),
    /// It is set again whenever a signal that it reads changes.
    Reactive(Box<dyn Fn() -> Option<String>>),
}

/// Gives an element the value. The only properties with text are `value` and `style`; the others are flags.
pub(super) fn set(element: &Element, name: &str, value: Option<&str>) {
    let done = match (name.split_once(':'), value) {
        (Some(("class", class)), _) => element.class_list().toggle_with_force(class, value.is_some()).map(drop),
        (Some((_, property)), _) => {
            let is_text = matches!(property, "value" | "style");
            let value = if is_text { JsValue::from(value.unwrap_or_default()) } else { value.is_some().into() };
            js_sys::Reflect::set(element, &property.into(), &value).map(drop)
        }
        (None, Some(value)) => element.set_attribute(name, value),
        (None, None) => element.remove_attribute(name),
    };
    done.unwrap_throw();
}

/// A value that does not change.
pub trait Fixed {
    /// See [`Value::Fixed`].
    fn into_text(self) -> Option<String>;
}

impl Fixed for bool {
    fn into_text(self) -> Option<String> {
        self.then(String::new)
    }
}

impl Fixed for String {
    fn into_text(self) -> Option<String> {
        Some(self)
    }
}

impl<T: Fixed> Fixed for Option<T> {
    fn into_text(self) -> Option<String> {
        self?.into_text()
    }
}

/// What can follow `=` in `html!`.
pub trait IntoValue {
    /// The value.
    fn into_value(self) -> Value;
}

macro_rules! as_text {
    ($($type:ty),*) => {$(
        impl Fixed for $type {
            fn into_text(self) -> Option<String> {
                Some(self.to_string())
            }
        }
    )*};
}

macro_rules! fixed {
    ($($type:ty),*) => {$(
        impl IntoValue for $type {
            fn into_value(self) -> Value {
                Value::Fixed(self.into_text())
            }
        }
    )*};
}

as_text!(&str, &String, u32, usize);
fixed!(&str, &String, u32, usize, bool, String, Option<&str>, Option<String>);

impl<T: Fixed + Clone + Send + Sync + 'static> IntoValue for Memo<T> {
    fn into_value(self) -> Value {
        (move || self.get()).into_value()
    }
}

impl<T: Fixed + Clone + Send + Sync + 'static> IntoValue for RwSignal<T> {
    fn into_value(self) -> Value {
        (move || self.get()).into_value()
    }
}

impl<T: Fixed, F: Fn() -> T + 'static> IntoValue for F {
    fn into_value(self) -> Value {
        Value::Reactive(Box::new(move || self().into_text()))
    }
}
