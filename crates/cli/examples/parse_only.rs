//! Parses a YAML file and keeps nothing: the floor against which `cargo xtask bench` measures `driftlens erase`.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::fs::read_to_string(std::env::args().nth(1).ok_or("name a file")?)?;
    for event in saphyr_parser::Parser::new_from_str(&text) {
        std::hint::black_box(event?);
    }
    Ok(())
}
