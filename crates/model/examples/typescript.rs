//! Writes the TypeScript types of the JavaScript API into the file that is named. `cargo xtask dist` runs it.

use std::collections::BTreeMap;
use std::error::Error;

use driftlens_model::intake::{Correction, Paste, Sorted};
use driftlens_model::{Report, Scenario};
use ts_rs::{Config, TS, TypeVisitor};

/// Each named type that the visited ones lead to.
struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && !self.1.contains_key(&T::ident(&self.0)) {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.0));
            self.1.insert(T::ident(&self.0), declaration);
            T::visit_dependencies(self);
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args().nth(1).ok_or("name the file to write")?;
    let mut declarations = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    declarations.visit::<Scenario>();
    declarations.visit::<Report>();
    declarations.visit::<Paste>();
    declarations.visit::<Correction>();
    declarations.visit::<Sorted>();
    Ok(std::fs::write(file, declarations.1.into_values().collect::<Vec<_>>().join("\n"))?)
}
