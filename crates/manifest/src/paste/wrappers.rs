//! Takes off what surrounds pasted YAML. Each wrapper counts only at the left margin, where YAML's own strings
//! cannot reach, so a README inside a ConfigMap keeps its fences and prompts.

use super::{Block, Line, Wrapper};

type Unwrap = for<'a> fn(&Block<'a>) -> Option<Vec<Block<'a>>>;

/// From the outside in.
const WRAPPERS: [(Wrapper, Unwrap); 6] = [
    (Wrapper::Quotation, quotation),
    (Wrapper::Fence, fences),
    (Wrapper::Diff, diff),
    (Wrapper::Heredoc, heredocs),
    // A shell puts `>` before each line of a heredoc.
    (Wrapper::Prompt, quotation),
    (Wrapper::Prompt, prompts),
];

/// Words that mark a command line, whatever prompt stands before them.
const TOOLS: [&str; 5] = ["kubectl", "oc", "helm", "kustomize", "argocd"];

/// Words that mark a command line when they start it.
const COMMANDS: [&str; 5] = ["kubectl ", "k ", "cat ", "tee ", "sudo "];

pub(super) fn unwrap<'a>(all: Block<'a>, found: &mut Vec<Wrapper>) -> Vec<Block<'a>> {
    let mut blocks = vec![all];
    dedent(&mut blocks[0]);
    for (wrapper, unwrap) in WRAPPERS {
        for block in std::mem::take(&mut blocks) {
            let Some(mut inner) = unwrap(&block) else {
                blocks.push(block);
                continue;
            };
            inner.iter_mut().for_each(dedent);
            blocks.extend(inner);
            if !found.contains(&wrapper) {
                found.push(wrapper);
            }
        }
    }
    blocks
}

/// Takes off the indentation that all lines share.
pub(super) fn dedent(block: &mut Block<'_>) {
    let mut shared = usize::MAX;
    for line in block.iter().filter(|line| !line.is_blank()) {
        shared = shared.min(line.indentation());
        if shared == 0 {
            return;
        }
    }
    block.iter_mut().for_each(|line| line.skip(shared));
}

/// The lines between each opening line, for which `closer` says what ends it, and that end.
fn between<'a>(block: &Block<'a>, closer: fn(&'a str) -> Option<&'a str>) -> Option<Vec<Block<'a>>> {
    let is_end = |line: &str, end| line.strip_prefix("> ").unwrap_or(line).trim_end() == end;
    let (mut inner, mut lines) = (Vec::new(), block.iter());
    while let Some(end) = lines.find_map(|line| closer(line.text)) {
        inner.push(lines.by_ref().take_while(|line| !is_end(line.text, end)).cloned().collect());
    }
    inner.iter().any(|block: &Block<'_>| !block.iter().all(Line::is_blank)).then_some(inner)
}

fn quotation<'a>(block: &Block<'a>) -> Option<Vec<Block<'a>>> {
    let mut written = block.iter().filter(|line| !line.is_blank()).peekable();
    (written.peek().is_some() && written.all(|line| line.text.starts_with('>'))).then(|| {
        let mut unmarked = block.clone();
        unmarked.iter_mut().for_each(|line| line.skip(1));
        vec![unmarked]
    })
}

fn fence(line: &str) -> Option<&str> {
    (line.starts_with("```") || line.starts_with("~~~"))
        .then(|| &line[..line.len() - line.trim_start_matches(['`', '~']).len()])
}

fn fences<'a>(block: &Block<'a>) -> Option<Vec<Block<'a>>> {
    // In a numbered list of steps, the fences are indented.
    let number = block.iter().find(|line| !line.is_blank())?.text.split_once(". ");
    if number.is_some_and(|(number, _)| number.parse::<u8>().is_ok()) {
        return between(block, |line| {
            fence(line.trim_start()).map(|fence| &line[..line.len() - line.trim_start().len() + fence.len()])
        });
    }
    // A selection often takes in the closing fence and misses the opening one.
    let first = block.iter().position(|line| fence(line.text).is_some())?;
    let (before, after) = (&block[..first], &block[first + 1..]);
    let keys = |lines: &[Line<'_>]| lines.iter().filter(|line| line.text.contains(':')).count();
    let is_lone = block[first].text.trim_end() == "```" && after.iter().all(|line| fence(line.text).is_none());
    if is_lone && (keys(before) > keys(after) || after.iter().all(Line::is_blank)) {
        return Some(vec![before.to_vec()]);
    }
    between(block, fence)
}

fn heredocs<'a>(block: &Block<'a>) -> Option<Vec<Block<'a>>> {
    between(block, |line| {
        let (command, rest) = Some(line).filter(|line| !line.starts_with([' ', '#', '{', '-']))?.split_once("<<")?;
        let word = rest.trim_start_matches(['-', ' ', '\'', '"', '\\']);
        let word = &word[..word.find(|c: char| !c.is_ascii_alphanumeric() && c != '_').unwrap_or(word.len())];
        (!word.is_empty() && (is_prompt(command) || command.contains("kubectl "))).then_some(word)
    })
}

fn is_prompt(line: &str) -> bool {
    if line.starts_with([' ', '{', '-', '"', '#']) {
        return false;
    }
    let is_key = line.split(' ').next().is_some_and(|word| word.ends_with(':'));
    let after =
        |sign: &str| line.split_once(sign).is_some_and(|(user, _)| user.contains('@') || user.starts_with("PS "));
    let runs =
        COMMANDS.iter().any(|command| line.starts_with(command) && !line[command.len()..].starts_with([':', '=']));
    let names_tool = !line.contains(": ") && line.split([' ', '>']).any(|word| TOOLS.contains(&word));
    let is_bare = line.trim_end().ends_with('$') && !line.trim_end().contains(' ');
    let has_sign = is_bare || ["$ ", "% ", "> ", "❯", "➜"].iter().any(|sign| line.starts_with(sign));
    !is_key && (has_sign || runs || names_tool || ["$", "# ", "% ", ">"].into_iter().any(after))
}

fn prompts<'a>(block: &Block<'a>) -> Option<Vec<Block<'a>>> {
    let is_noise = |line: &Line<'_>| line.text.starts_with("Warning: ") || is_prompt(line.text);
    if !block.iter().any(is_noise) {
        return None;
    }
    let (mut outputs, mut continues) = (vec![Vec::new()], false);
    for line in block {
        if continues || is_noise(line) {
            continues = line.text.ends_with('\\');
            outputs.push(Vec::new());
        } else if let Some(output) = outputs.last_mut() {
            output.push(line.clone());
        }
    }
    // A command with no output is left as it is, so that it is reported and not read as nothing.
    outputs.iter().flatten().any(|line| !line.is_blank()).then_some(outputs)
}

fn diff<'a>(block: &Block<'a>) -> Option<Vec<Block<'a>>> {
    const HEADERS: [&str; 7] = ["diff ", "index ", "--- ", "+++ ", "@@", "new file mode", "\\ No newline"];
    let is_header = |line: &Line<'_>| HEADERS.iter().any(|header| line.text.starts_with(header));
    // Unchanged lines may have lost their leading space, as in documentation.
    let has_margin =
        block.iter().all(|line| line.text.is_empty() || line.text.starts_with(['+', '-', ' ']) || is_header(line));
    if !block.iter().any(|line| line.text.starts_with('+') && (has_margin || line.text.starts_with("+ "))) {
        return None;
    }
    let new_side = block.iter().filter(|line| !is_header(line) && !line.text.starts_with('-'));
    let unmarked = new_side.cloned().map(|mut line| {
        line.skip(usize::from(line.text.starts_with(['+', ' '])));
        line
    });
    Some(vec![unmarked.collect()])
}
