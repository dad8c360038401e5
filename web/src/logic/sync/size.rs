//! The size of an object's annotations, in words.

use driftlens_model::{ANNOTATION_LIMIT, ANNOTATION_WARNING, Severity};

/// "131,072 of 262,144 bytes (50%)".
pub fn usage(bytes: usize) -> String {
    let share = match (bytes as u64 * 1000 / ANNOTATION_LIMIT as u64 + 1) / 10 {
        0 if bytes != 0 => "under 1".to_owned(),
        percent => percent.to_string(),
    };
    format!("{} of {} bytes ({share}%)", grouped(bytes), grouped(ANNOTATION_LIMIT))
}

/// How bad that size is, and a few words for it.
pub fn judge(bytes: usize) -> (Option<Severity>, String) {
    if bytes > ANNOTATION_LIMIT {
        (Some(Severity::Error), format!("{} over", grouped(bytes - ANNOTATION_LIMIT)))
    } else if bytes >= ANNOTATION_WARNING {
        (Some(Severity::Warning), "near the limit".into())
    } else {
        (None, "fits".into())
    }
}

fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_exact() {
        assert_eq!(usage(612), "612 of 262,144 bytes (under 1%)");
        assert_eq!(usage(ANNOTATION_WARNING), "209,712 of 262,144 bytes (80%)");
        assert_eq!(usage(1_048_576), "1,048,576 of 262,144 bytes (400%)");
    }

    #[test]
    fn the_limit_itself_still_fits() {
        assert_eq!(judge(ANNOTATION_WARNING - 1).0, None);
        assert_eq!(judge(ANNOTATION_LIMIT).0, Some(Severity::Warning));
        assert_eq!(judge(ANNOTATION_LIMIT + 1), (Some(Severity::Error), "1 over".into()));
    }
}
