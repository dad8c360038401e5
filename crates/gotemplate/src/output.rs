//! A template's output, and where each piece of it comes from.

/// The most text that one template may give, and the largest value that it may build.
pub const MAX_OUTPUT_BYTES: usize = 1 << 20;

/// A template's output.
#[derive(Clone, Debug, Default)]
pub struct Rendered {
    /// The text.
    pub text: String,
    pieces: Vec<Piece>,
}

#[derive(Clone, Debug)]
struct Piece {
    output_start: usize,
    template_start: usize,
    /// Whether it is the template's own text, as opposed to what an action gave.
    is_verbatim: bool,
}

impl Rendered {
    /// Adds the template's own text, which starts at the offset `at` of the template.
    pub fn push_verbatim(&mut self, at: usize, text: &str) {
        self.push(at, text, true);
    }

    /// Adds what the action at the offset `at` of the template gave.
    pub fn push_result(&mut self, at: usize, text: &str) {
        self.push(at, text, false);
    }

    fn push(&mut self, template_start: usize, text: &str, is_verbatim: bool) {
        if !text.is_empty() {
            self.pieces.push(Piece { output_start: self.text.len(), template_start, is_verbatim });
            self.text.push_str(text);
        }
    }

    /// The offset in the template that an offset of the output comes from.
    pub fn origin(&self, offset: usize) -> usize {
        let started = self.pieces.partition_point(|piece| piece.output_start <= offset);
        match self.pieces[..started].last() {
            Some(piece) if piece.is_verbatim => piece.template_start + offset - piece.output_start,
            Some(piece) => piece.template_start,
            None => 0,
        }
    }
}
