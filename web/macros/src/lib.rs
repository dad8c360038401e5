//! `html!`: the syntax of Leptos' `view!`, compiled to a string of markup and one call for each hole in it.
//!
//! `web/src/dom` reads the markup. A child's hole is an empty comment, and `_="2"` gives an element two holes.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use rstml::node::{KeyedAttribute, Node, NodeAttribute};

/// The elements that have no end tag.
const VOID: [&str; 6] = ["br", "col", "hr", "img", "input", "wbr"];

/// Elements, quoted text and `{children}`. Besides attributes there are `class:NAME`, `prop:NAME`, `on:EVENT` and
/// `node_ref`. A closure or a signal keeps its place up to date.
#[proc_macro]
pub fn html(tokens: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(tokens.into()).unwrap_or_else(|error| error).into()
}

/// An error is the code that reports it.
type Expanded<T> = Result<T, TokenStream>;

fn refuse<T>(message: &str) -> Expanded<T> {
    Err(quote!(compile_error!(#message)))
}

fn expand(tokens: TokenStream) -> Expanded<TokenStream> {
    let nodes = rstml::parse2(tokens).map_err(|error| error.to_compile_error())?;
    let whole = match &nodes.iter().map(root).collect::<Expanded<Vec<_>>>()?[..] {
        [only] => only.clone(),
        several => quote!(crate::dom::Html::list() #(.item(#several))*),
    };
    Ok(quote!({
        #[allow(unused_braces)]
        let html = #whole;
        html
    }))
}

fn root(node: &Node) -> Expanded<TokenStream> {
    match node {
        Node::Text(_) | Node::Block(_) => Ok(quote!(crate::dom::IntoHtml::into_html(#node))),
        _ => {
            let mut template = Template::default();
            template.node(node)?;
            let Template { markup, calls } = template;
            Ok(quote!(crate::dom::Html::template(#markup) #(#calls)*))
        }
    }
}

#[derive(Default)]
struct Template {
    markup: String,
    /// What fills the holes, in the order of the markup.
    calls: Vec<TokenStream>,
}

impl Template {
    fn node(&mut self, node: &Node) -> Expanded<()> {
        match node {
            Node::Text(text) => self.markup += &escape(&text.value_string()),
            Node::Block(block) => {
                self.markup += "<!>";
                self.calls.push(quote!(.child(#block)));
            }
            Node::Element(element) => {
                let (name, calls_before) = (element.name().to_string(), self.calls.len());
                self.markup += &format!("<{name}");
                for attribute in element.attributes() {
                    let NodeAttribute::Attribute(attribute) = attribute else {
                        return refuse("an attribute needs a name");
                    };
                    self.attribute(attribute);
                }
                self.markup += &match self.calls.len() - calls_before {
                    0 => ">".to_owned(),
                    holes => format!(" _={holes}>"),
                };
                element.children.iter().try_for_each(|child| self.node(child))?;
                if !VOID.contains(&name.as_str()) {
                    self.markup += &format!("</{name}>");
                }
            }
            _ => return refuse("text needs quotes, and code needs braces"),
        }
        Ok(())
    }

    fn attribute(&mut self, attribute: &KeyedAttribute) {
        let name = attribute.key.to_string();
        let Some(value) = attribute.value() else { return self.markup += &format!(" {name}") };
        let call = match (name.split_once(':'), attribute.value_literal_string()) {
            (Some(("on", event)), _) => {
                let descriptor = format_ident!("{event}");
                quote!(.on(#event, leptos::ev::#descriptor, #value))
            }
            (None, Some(text)) => return self.markup += &format!(" {name}=\"{}\"", escape(&text)),
            _ if name == "node_ref" => quote!(.node_ref(#value)),
            _ => quote!(.attribute(#name, #value)),
        };
        self.calls.push(call);
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn template(tokens: TokenStream) -> (String, usize) {
        let mut template = Template::default();
        template.node(&rstml::parse2(tokens).unwrap()[0]).unwrap();
        (template.markup, template.calls.len())
    }

    #[test]
    fn only_literals_get_into_the_markup_and_they_are_escaped() {
        let filled = template(quote!(<p class="a\"b" title=title on:click=act>"1 < 2" {text} <input hidden /></p>));
        assert_eq!(filled, (r#"<p class="a&quot;b" _=2>1 &lt; 2<!><input hidden></p>"#.into(), 3));
    }

    #[test]
    fn text_without_quotes_is_refused() {
        assert!(expand(quote!(<p>words</p>)).unwrap_err().to_string().contains("needs quotes"));
    }
}
