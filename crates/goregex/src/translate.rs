//! From Go's syntax to that of the regex crate, in one pass and without recursion.

use std::rc::Rc;

use crate::{
    Error, class,
    cost::Cost,
    escape::{self, eat},
};

const MAX_PATTERN_BYTES: usize = 16 << 10;

/// The regex crate compiles groups by recursion.
const MAX_GROUP_NESTING: usize = 32;

/// The largest count that Go takes, as in `a{1000}`.
const MAX_COUNT: usize = 1000;

const LITERAL_STEPS: usize = 8;

/// What matches without reading a character, in Go's syntax and in that of the regex crate.
const ANCHORS: [(&str, &str); 6] =
    [("^", "^"), ("$", "$"), (r"\A", r"\A"), (r"\z", r"\z"), (r"\b", r"(?-u:\b)"), (r"\B", r"(?-u:\B)")];

pub(crate) struct Pattern {
    pub(crate) translated: String,
    /// From group 1 on. They are not in the translation, since Go lets two groups share a name.
    pub(crate) group_names: Rc<[Option<String>]>,
    pub(crate) cost: Cost,
}

impl Pattern {
    pub(crate) fn translate(source: &str) -> Result<Self, Error> {
        if source.len() > MAX_PATTERN_BYTES {
            return Err(Error::Unsupported);
        }
        let mut translator = Translator { rest: source, ..Translator::default() };
        while !translator.rest.is_empty() {
            translator.next()?;
        }
        if !translator.open_groups.is_empty() {
            return Err(Error::Invalid);
        }
        let cost = translator.group_cost();
        Ok(Self { translated: translator.translated, group_names: translator.group_names.into(), cost })
    }
}

/// What came last, which decides whether a repetition may follow.
#[derive(Clone, Copy, Default)]
enum Last {
    /// The start of a group or of a branch.
    #[default]
    Nothing,
    Operand(Cost),
    Repetition,
    /// Flags or a quotation of nothing. Go repeats what stands before them.
    Invisible,
}

#[derive(Default)]
struct Translator<'a> {
    rest: &'a str,
    translated: String,
    group_names: Vec<Option<String>>,
    /// For each open group, the cost of what stands before it in the group around it.
    open_groups: Vec<Cost>,
    /// The cost of the innermost group so far, without an operand that is still `last`.
    cost: Cost,
    last: Last,
    may_ignore_case: bool,
}

impl Translator<'_> {
    fn next(&mut self) -> Result<(), Error> {
        if let Some((least, most)) = self.take_repetition()? {
            return self.repeat(least, most);
        }
        if self.eat("(") {
            return self.open_group();
        }
        if self.eat(")") {
            return self.close_group();
        }
        if self.eat("|") {
            self.push("|", Last::Nothing);
            self.cost = self.cost.plus(Cost::of_state(LITERAL_STEPS));
        } else if self.eat(".") {
            self.push(".", Last::Operand(Cost::of_state(class::PLAIN_STEPS)));
        } else if self.eat(r"\Q") {
            self.quotation();
        } else if let Some((_, anchor)) = ANCHORS.iter().find(|(written, _)| self.eat(written)) {
            self.push(anchor, Last::Operand(Cost::of_state(LITERAL_STEPS)));
        } else if let Some(class) = class::take(&mut self.rest)? {
            self.push(&class.translated, Last::Operand(class.cost(self.may_ignore_case)));
        } else {
            let character = escape::character(&mut self.rest)?;
            self.literal(character);
        }
        Ok(())
    }

    fn eat(&mut self, prefix: &str) -> bool {
        eat(&mut self.rest, prefix)
    }

    fn group_cost(&self) -> Cost {
        if let Last::Operand(last) = self.last { self.cost.plus(last) } else { self.cost }
    }

    fn push(&mut self, translated: &str, last: Last) {
        self.cost = self.group_cost();
        self.translated += translated;
        self.last = last;
    }

    fn literal(&mut self, character: char) {
        self.push(&escape::literal(character), Last::Operand(Cost::of_state(LITERAL_STEPS)));
    }

    fn quotation(&mut self) {
        let (quoted, after) = self.rest.split_once(r"\E").unwrap_or((self.rest, ""));
        self.rest = after;
        self.push("", Last::Invisible);
        for character in quoted.chars() {
            self.literal(character);
        }
    }

    /// The least and the most times of a `*`, `+`, `?` or `{…}`. A `{` that starts no count is a literal.
    fn take_repetition(&mut self) -> Result<Option<(usize, Option<usize>)>, Error> {
        for (operator, least, most) in [("*", 0, None), ("+", 1, None), ("?", 0, Some(1))] {
            if self.eat(operator) {
                return Ok(Some((least, most)));
            }
        }
        let Some((least, most, after)) = counts(self.rest) else { return Ok(None) };
        if least > MAX_COUNT || most.is_some_and(|most| most > MAX_COUNT || most < least) {
            return Err(Error::Invalid);
        }
        self.rest = after;
        Ok(Some((least, most)))
    }

    fn repeat(&mut self, least: usize, most: Option<usize>) -> Result<(), Error> {
        let operand = match self.last {
            Last::Operand(cost) => cost,
            Last::Nothing | Last::Repetition => return Err(Error::Invalid),
            Last::Invisible => return Err(Error::Unsupported),
        };
        let laziness = if self.eat("?") { "?" } else { "" };
        let upper = most.map(|most| most.to_string()).unwrap_or_default();
        self.last = Last::Operand(operand.repeated(least, most));
        self.push(&format!("{{{least},{upper}}}{laziness}"), Last::Repetition);
        Ok(())
    }

    fn open_group(&mut self) -> Result<(), Error> {
        if self.eat("?P<") || self.eat("?<") {
            let name = self.take_group_name()?;
            self.group_names.push(Some(name));
            self.push("(", Last::Nothing);
        } else if self.eat("?") {
            let flags = self.take_flags()?;
            if self.eat(")") {
                self.push(&format!("(?{flags})"), Last::Invisible);
                return Ok(());
            }
            if !self.eat(":") {
                return Err(Error::Invalid);
            }
            self.push(&format!("(?{flags}:"), Last::Nothing);
        } else {
            self.group_names.push(None);
            self.push("(", Last::Nothing);
        }
        self.open_groups.push(std::mem::take(&mut self.cost));
        if self.open_groups.len() > MAX_GROUP_NESTING { Err(Error::Unsupported) } else { Ok(()) }
    }

    fn close_group(&mut self) -> Result<(), Error> {
        let group = self.group_cost().plus(Cost::of_state(2 * LITERAL_STEPS));
        self.cost = self.open_groups.pop().ok_or(Error::Invalid)?;
        self.translated.push(')');
        self.last = Last::Operand(group);
        Ok(())
    }

    fn take_group_name(&mut self) -> Result<String, Error> {
        let (name, after) = self.rest.split_once('>').ok_or(Error::Invalid)?;
        if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
            return Err(Error::Invalid);
        }
        self.rest = after;
        Ok(name.into())
    }

    /// Flags such as `i-s`, which mean the same to the regex crate.
    fn take_flags(&mut self) -> Result<String, Error> {
        let after = self.rest.trim_start_matches(['i', 'm', 's', 'U', '-']);
        let flags = &self.rest[..self.rest.len() - after.len()];
        if flags.ends_with('-') || flags.matches('-').count() > 1 {
            return Err(Error::Invalid);
        }
        self.rest = after;
        self.may_ignore_case |= flags.contains('i');
        Ok(flags.into())
    }
}

/// The counts of `{2}`, `{2,}` or `{2,5}` at the start of a text, and what follows.
fn counts(text: &str) -> Option<(usize, Option<usize>, &str)> {
    let (least, rest) = count(text.strip_prefix('{')?)?;
    if let Some(after) = rest.strip_prefix('}') {
        return Some((least, Some(least), after));
    }
    if let Some(after) = rest.strip_prefix(",}") {
        return Some((least, None, after));
    }
    let (most, rest) = count(rest.strip_prefix(',')?)?;
    Some((least, Some(most), rest.strip_prefix('}')?))
}

fn count(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    if digits.is_empty() || (digits.len() > 1 && digits.starts_with('0')) {
        return None;
    }
    Some((digits.parse().unwrap_or(usize::MAX), rest))
}
