//! Finds the name that a typo was meant to be.

/// The index of the first candidate that is closest to `name`, if any is close enough.
pub fn nearest(name: &str, candidates: &[impl AsRef<str>]) -> Option<usize> {
    let name = fold(name);
    let tolerance = (name.len() / 3).max(usize::from(name.len() > 1));
    let distances = candidates
        .iter()
        .enumerate()
        .filter_map(|(index, candidate)| {
            let candidate = fold(candidate.as_ref());
            (candidate.len().abs_diff(name.len()) <= tolerance)
                .then(|| (distance(&name, &candidate), index))
        });
    distances
        .min()
        .filter(|&(distance, _)| distance <= tolerance)
        .map(|(_, index)| index)
}

/// Drops case and underscores, so that `WindUp` is `wind_up`.
fn fold(name: &str) -> Vec<char> {
    name.chars()
        .filter(|&letter| letter != '_')
        .flat_map(char::to_lowercase)
        .collect()
}

/// The number of insertions, deletions, replacements and swaps of neighbours between two words.
fn distance(left: &[char], right: &[char]) -> usize {
    let mut older = vec![0; right.len() + 1];
    let mut previous: Vec<usize> = (0..=right.len()).collect();
    let mut row = older.clone();
    for (i, a) in left.iter().enumerate() {
        row[0] = i + 1;
        for (j, b) in right.iter().enumerate() {
            let replace = previous[j] + usize::from(a != b);
            row[j + 1] = replace.min(previous[j + 1] + 1).min(row[j] + 1);
            if i > 0 && j > 0 && *a == right[j - 1] && *b == left[i - 1] {
                row[j + 1] = row[j + 1].min(older[j - 1] + 1);
            }
        }
        (older, previous, row) = (previous, row, older);
    }
    previous[right.len()]
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn finds_typos_and_nothing_far_off() {
        let names = ["idle", "wind_up", "a"];
        for (typo, meant) in [
            ("idel", 0),
            ("idl", 0),
            ("iddle", 0),
            ("WindUp", 1),
            ("A", 2),
        ] {
            assert_eq!(nearest(typo, &names), Some(meant), "{typo}");
        }
        assert_eq!(nearest("swim", &names), None);
        assert_eq!(nearest("b", &names), None);
    }
}
