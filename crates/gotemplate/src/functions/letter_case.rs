//! `lower` and `upper`. The standard library's tables would add 12 KB to the download, and turn `ß` into two letters,
//! which Go does not.

const RUNS: &str = include_str!("../../data/letter-case.txt");

/// Nothing, if a letter would change that has no plain counterpart.
pub(super) fn recased(text: &str, to_upper: bool) -> Option<String> {
    let runs = if text.is_ascii() { Vec::new() } else { runs() };
    let letter = |letter: char| match letter {
        _ if letter.is_ascii() => {
            Some(if to_upper { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() })
        }
        // These are titles, such as `ǅ`: neither capital nor small, and changed by both.
        'ǅ' | 'ǈ' | 'ǋ' | 'ǲ' | 'ᾈ'..='ᾯ' | 'ᾼ' | 'ῌ' | 'ῼ' => None,
        _ if !if to_upper { letter.is_lowercase() } else { letter.is_uppercase() } => Some(letter),
        _ => runs.iter().find_map(|&[first, last, small]| {
            let (from, to) = if to_upper { (small, first) } else { (first, small) };
            let offset = u32::from(letter).checked_sub(from)?;
            char::from_u32(to + offset).filter(|_| offset <= last - first && (small != first + 1 || offset % 2 == 0))
        }),
    };
    text.chars().map(letter).collect()
}

fn runs() -> Vec<[u32; 3]> {
    let run = |word: &str| Vec::from_iter(word.chars().map(u32::from)).try_into().ok();
    RUNS.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).filter_map(run).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_changes_case_as_in_unicode_or_is_unsupported() {
        assert_eq!(recased("Zürich-Київ-Αθήνα-東京", true).as_deref(), Some("ZÜRICH-КИЇВ-ΑΘΉΝΑ-東京"));
        assert_eq!(recased("ŁÓDŹ-HÀ NỘI", false).as_deref(), Some("łódź-hà nội"));
        assert_eq!(recased("Straße", true), None);
        let has_case = |letter: &char| !letter.to_lowercase().eq(letter.to_uppercase());
        for letter in ('\0'..=char::MAX).filter(has_case) {
            for (to_upper, expected) in
                [(true, letter.to_uppercase().to_string()), (false, letter.to_lowercase().to_string())]
            {
                assert!(recased(&letter.to_string(), to_upper).is_none_or(|own| own == expected), "{letter}");
            }
        }
    }
}
