//! Which module of a crate uses which. Modules are found by their files, since a macro may declare them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Item, UseTree};

/// The names that lead from a crate's root to a module.
pub type ModulePath = Vec<String>;

/// A path as the source has it, such as `super::read::Settings`.
type WrittenPath = Vec<String>;

/// How many re-exports in a row are followed. Globs can lead to each other.
const MAX_HOPS: usize = 8;

#[derive(Default)]
struct Module {
    is_folder: bool,
    is_test_only: bool,
    defined: BTreeSet<String>,
    /// What each name that it imports stands for.
    imported: BTreeMap<String, WrittenPath>,
    globs: Vec<WrittenPath>,
    mentioned: Vec<WrittenPath>,
}

#[derive(Default)]
pub struct Crate {
    modules: BTreeMap<ModulePath, Module>,
}

impl Crate {
    /// Takes a file, by its path within `src`.
    pub fn add_file(&mut self, file: &Path, text: &str) -> syn::Result<()> {
        let mut path: ModulePath = file.with_extension("").iter().map(|name| name.to_string_lossy().into()).collect();
        for depth in 0..path.len() {
            self.modules.entry(path[..depth].to_vec()).or_default().is_folder = true;
        }
        if path.last().is_some_and(|name| name == "mod") || path == ["lib"] || path == ["main"] {
            path.pop();
        }
        self.modules.entry(path.clone()).or_default();
        Reader { krate: self, path }.visit_file(&syn::parse_file(text)?);
        Ok(())
    }

    pub fn is_folder(&self, parent: &[String], name: &str) -> bool {
        self.modules.get(&child(parent, name)).is_some_and(|module| module.is_folder)
    }

    /// Each module outside the tests, with each module that defines something that it names.
    pub fn uses(&self) -> BTreeSet<(ModulePath, ModulePath)> {
        let mut uses = BTreeSet::new();
        for (path, module) in &self.modules {
            if (0..=path.len()).any(|depth| self.modules[&path[..depth]].is_test_only) {
                continue;
            }
            for written in &module.mentioned {
                if let Some(used) = self.resolve(path, written, MAX_HOPS) {
                    uses.insert((path.clone(), used));
                }
            }
        }
        uses
    }

    /// The module that a path leads into, or none for a path of another crate.
    fn resolve(&self, from: &[String], written: &[String], hops: usize) -> Option<ModulePath> {
        let Some((name, rest)) = written.split_first() else { return Some(from.to_vec()) };
        match name.as_str() {
            "crate" => return self.resolve(&[], rest, hops),
            "super" => return self.resolve(from.split_last()?.1, rest, hops),
            "self" => return self.resolve(from, rest, hops),
            _ => {}
        }
        let inner = child(from, name);
        if self.modules.contains_key(&inner) {
            // A macro may have made the item.
            return self.resolve(&inner, rest, hops).or(Some(inner));
        }
        let module = &self.modules[from];
        if module.defined.contains(name) {
            return Some(from.to_vec());
        }
        let hops = hops.checked_sub(1)?;
        if let Some(original) = module.imported.get(name) {
            return self.resolve(from, &[original, rest].concat(), hops);
        }
        module.globs.iter().find_map(|glob| {
            // A glob's own path never comes through a glob here, which keeps the search short.
            let source = self.resolve(from, glob, hops.min(1))?;
            self.resolve(&source, written, hops)
        })
    }
}

fn child(parent: &[String], name: &str) -> ModulePath {
    [parent, &[name.to_owned()]].concat()
}

fn is_test_only(attributes: &[Attribute]) -> bool {
    let mut conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    conditions.any(|condition| condition.parse_args::<syn::Ident>().is_ok_and(|name| name == "test"))
}

/// Notes what a file defines, imports and mentions.
struct Reader<'a> {
    krate: &'a mut Crate,
    /// The module that is being read.
    path: ModulePath,
}

impl Reader<'_> {
    fn module(&mut self) -> &mut Module {
        self.krate.modules.entry(self.path.clone()).or_default()
    }

    fn import(&mut self, start: &[String], tree: &UseTree) {
        let (original, name) = match tree {
            UseTree::Path(path) => return self.import(&child(start, &path.ident.to_string()), &path.tree),
            UseTree::Group(group) => return group.items.iter().for_each(|item| self.import(start, item)),
            UseTree::Glob(_) => {
                self.module().globs.push(start.to_vec());
                return self.module().mentioned.push(start.to_vec());
            }
            UseTree::Name(name) => (&name.ident, &name.ident),
            UseTree::Rename(rename) => (&rename.ident, &rename.rename),
        };
        let written = child(start, &original.to_string());
        let name = if name == "self" { start.last().cloned().unwrap_or_default() } else { name.to_string() };
        self.module().imported.insert(name, written.clone());
        self.module().mentioned.push(written);
    }

    /// A macro's input has no syntax tree, so its paths are read from its tokens.
    fn mention_in_tokens(&mut self, tokens: TokenStream) {
        let mut written = WrittenPath::new();
        let mut colons = 0;
        for token in tokens {
            match token {
                TokenTree::Punct(punct) if punct.as_char() == ':' => {
                    colons += 1;
                    continue;
                }
                TokenTree::Ident(name) if colons == 2 => written.push(name.to_string()),
                TokenTree::Ident(name) => self.mention(std::mem::replace(&mut written, vec![name.to_string()])),
                TokenTree::Group(group) => self.mention_in_tokens(group.stream()),
                _ => {}
            }
            colons = 0;
        }
        self.mention(written);
    }

    /// A lone name is a local one, or was noted where it was imported.
    fn mention(&mut self, written: WrittenPath) {
        if written.len() > 1 {
            self.module().mentioned.push(written);
        }
    }
}

impl<'ast> Visit<'ast> for Reader<'_> {
    fn visit_item(&mut self, item: &'ast Item) {
        let (attributes, name) = match item {
            Item::Const(item) => (&item.attrs, Some(&item.ident)),
            Item::Enum(item) => (&item.attrs, Some(&item.ident)),
            Item::Fn(item) => (&item.attrs, Some(&item.sig.ident)),
            Item::Static(item) => (&item.attrs, Some(&item.ident)),
            Item::Struct(item) => (&item.attrs, Some(&item.ident)),
            Item::Trait(item) => (&item.attrs, Some(&item.ident)),
            Item::Type(item) => (&item.attrs, Some(&item.ident)),
            Item::Impl(item) => (&item.attrs, None),
            Item::Use(item) => (&item.attrs, None),
            _ => return visit::visit_item(self, item),
        };
        if !is_test_only(attributes) {
            self.module().defined.extend(name.map(ToString::to_string));
            visit::visit_item(self, item);
        }
    }

    fn visit_item_mod(&mut self, item: &'ast syn::ItemMod) {
        self.path.push(item.ident.to_string());
        self.module().is_test_only = is_test_only(&item.attrs);
        visit::visit_item_mod(self, item);
        self.path.pop();
    }

    fn visit_item_use(&mut self, item: &'ast syn::ItemUse) {
        self.import(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &'ast syn::Path) {
        self.mention(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_token_stream(&mut self, tokens: &'ast TokenStream) {
        self.mention_in_tokens(tokens.clone());
    }
}
