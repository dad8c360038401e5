//! The one place where byte offsets turn into lines and UTF-16 columns. Each lookup is logarithmic.

/// Where a text's lines start, and where its bytes outnumber its UTF-16 units.
#[derive(Debug)]
pub(crate) struct LineIndex {
    starts: Vec<u32>,
    /// The offset after each character outside ASCII, with the surplus of bytes over units up to there.
    surplus: Vec<(u32, u32)>,
}

impl LineIndex {
    pub(crate) fn new(text: &str) -> Self {
        let bytes = text.as_bytes();
        let (mut starts, mut surplus, mut total) = (vec![0], Vec::new(), 0);
        for (at, byte) in bytes.iter().enumerate() {
            let (length, extra) = match byte {
                b'\r' if bytes.get(at + 1) == Some(&b'\n') => continue,
                b'\n' | b'\r' => {
                    starts.push(at as u32 + 1);
                    continue;
                }
                0xc0..=0xdf => (2, 1),
                0xe0..=0xef => (3, 2),
                0xf0.. => (4, 2),
                _ => continue,
            };
            total += extra;
            surplus.push((at as u32 + length, total));
        }
        Self { starts, surplus }
    }

    /// The line and column of an offset, both from one.
    pub(crate) fn position(&self, offset: usize) -> (u32, u32) {
        let offset = offset as u32;
        let line = self.starts.partition_point(|start| *start <= offset);
        (line as u32, self.units(offset) - self.units(self.starts[line - 1]) + 1)
    }

    fn units(&self, offset: u32) -> u32 {
        let before = self.surplus.partition_point(|(end, _)| *end <= offset);
        offset - before.checked_sub(1).map_or(0, |last| self.surplus[last].1)
    }
}
