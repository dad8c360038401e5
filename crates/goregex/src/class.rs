//! Classes of characters: `[a-z]`, `\d`, `[:alpha:]` and `\p{Greek}`.

use crate::{
    Error,
    cost::Cost,
    escape::{self, eat},
};

/// Go's `\s` has no vertical tab.
const PERL_CLASSES: [(char, &str); 3] = [('d', "0-9"), ('w', "0-9A-Za-z_"), ('s', r"\t\n\f\r ")];
const POSIX_CLASSES: &str = "alnum alpha ascii blank cntrl digit graph lower print punct space upper word xdigit";
const CATEGORIES: &str =
    "Any C Cc Cf Co L Ll Lm Lo Lt Lu M Mc Me Mn N Nd Nl No P Pc Pd Pe Pf Pi Po Ps S Sc Sk Sm So Z Zl Zp Zs";
const SCRIPTS: &str = include_str!("../data/scripts.txt");

/// The steps to compile a class that has all of ASCII's complement, and one of Unicode's tables.
pub(crate) const PLAIN_STEPS: usize = 40;
const UNICODE_STEPS: usize = 2_500;
/// To ignore case in a class, the regex crate goes through its characters, which can be a million.
const WIDE_FOLD_STEPS: usize = 40_000;

/// A class, or an item of one, in the syntax of the regex crate.
#[derive(Default)]
pub(crate) struct Class {
    pub(crate) translated: String,
    build_steps: usize,
    /// How many of its items have thousands of characters.
    wide_items: usize,
}

impl Class {
    fn item(translated: String, build_steps: usize, is_wide: bool) -> Self {
        Self { translated, build_steps, wide_items: usize::from(is_wide) }
    }

    pub(crate) fn cost(&self, may_ignore_case: bool) -> Cost {
        let fold_steps = if may_ignore_case { self.wide_items.saturating_mul(WIDE_FOLD_STEPS) } else { 0 };
        Cost::of_state(self.build_steps.saturating_add(fold_steps))
    }
}

/// Takes a class off `rest`, if it starts with one.
pub(crate) fn take(rest: &mut &str) -> Result<Option<Class>, Error> {
    if eat(rest, "[") { bracketed(rest).map(Some) } else { escaped(rest) }
}

fn bracketed(rest: &mut &str) -> Result<Class, Error> {
    let opening = if eat(rest, "^") { "[^" } else { "[" };
    let mut class = Class::item(opening.into(), PLAIN_STEPS, false);
    // The first item can be `]`.
    loop {
        let item = item(rest)?;
        class.translated += &item.translated;
        class.build_steps = class.build_steps.saturating_add(item.build_steps);
        class.wide_items += item.wide_items;
        if eat(rest, "]") {
            class.translated.push(']');
            return Ok(class);
        }
    }
}

fn item(rest: &mut &str) -> Result<Class, Error> {
    if let Some(class) = posix(rest)? {
        return Ok(class);
    }
    if let Some(class) = escaped(rest)? {
        return Ok(class);
    }
    let first = escape::character(rest)?;
    let is_range = !rest.starts_with("-]") && eat(rest, "-");
    let last = if is_range { escape::character(rest)? } else { first };
    if last < first {
        return Err(Error::Invalid);
    }
    let translated = format!("{}-{}", escape::literal(first), escape::literal(last));
    let build_steps = if last.is_ascii() { 4 } else { PLAIN_STEPS };
    Ok(Class::item(translated, build_steps, u32::from(last) - u32::from(first) > 1000))
}

fn posix(rest: &mut &str) -> Result<Option<Class>, Error> {
    let Some((name, after)) = rest.strip_prefix("[:").and_then(|rest| rest.split_once(":]")) else { return Ok(None) };
    if !is_listed(name.strip_prefix('^').unwrap_or(name), POSIX_CLASSES) {
        return Err(Error::Invalid);
    }
    *rest = after;
    Ok(Some(Class::item(format!("[:{name}:]"), PLAIN_STEPS, name.starts_with('^'))))
}

/// A class that is written with a backslash and a letter. A capital letter stands for the complement.
fn escaped(rest: &mut &str) -> Result<Option<Class>, Error> {
    let Some(mut after) = rest.strip_prefix('\\') else { return Ok(None) };
    let Some(letter) = escape::take(&mut after) else { return Ok(None) };
    let is_negated = letter.is_ascii_uppercase();
    let class = if letter.eq_ignore_ascii_case(&'p') {
        unicode(&mut after, is_negated)?
    } else if let Some((_, members)) = PERL_CLASSES.iter().find(|(own, _)| letter.eq_ignore_ascii_case(own)) {
        let negation = if is_negated { "^" } else { "" };
        Class::item(format!("[{negation}{members}]"), PLAIN_STEPS, is_negated)
    } else {
        return Ok(None);
    };
    *rest = after;
    Ok(Some(class))
}

fn unicode(rest: &mut &str, is_negated: bool) -> Result<Class, Error> {
    let split = if eat(rest, "{") { rest.split_once('}') } else { rest.split_at_checked(1) };
    let (mut name, after) = split.ok_or(Error::Invalid)?;
    *rest = after;
    let letter = if eat(&mut name, "^") == is_negated { 'p' } else { 'P' };
    let property = if is_listed(name, CATEGORIES) {
        "gc"
    } else if is_listed(name, SCRIPTS) {
        "sc"
    } else {
        // Which other names Go takes depends on its release.
        return Err(Error::Unsupported);
    };
    Ok(Class::item(format!(r"\{letter}{{{property}={name}}}"), UNICODE_STEPS, true))
}

fn is_listed(name: &str, list: &str) -> bool {
    list.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).any(|listed| listed == name)
}
