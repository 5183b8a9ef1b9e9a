//! Finds the port that a typo was meant to be, while the user's crate compiles.

/// Longer names get no suggestion, since a `const` has no heap.
const LONGEST: usize = 48;

/// The closest name so far, among those that are close enough.
pub(super) struct Nearest {
    typo: &'static str,
    most: usize,
    pub name: Option<&'static str>,
}

impl Nearest {
    #[inline]
    pub const fn to(typo: &'static str) -> Self {
        let most = if typo.len() < 6 { 1 } else { typo.len() / 3 };
        Self {
            typo,
            most: most + 1,
            name: None,
        }
    }

    #[inline]
    pub const fn consider(&mut self, name: &'static str) {
        if name.len() < LONGEST && self.typo.len() < LONGEST {
            let distance = distance(self.typo.as_bytes(), name.as_bytes());
            if distance < self.most {
                (self.most, self.name) = (distance, Some(name));
            }
        }
    }
}

/// The number of insertions, deletions, replacements and swaps of neighbours, ignoring case.
#[inline]
const fn distance(left: &[u8], right: &[u8]) -> usize {
    #[inline]
    const fn least(a: usize, b: usize) -> usize {
        if a < b { a } else { b }
    }

    let mut table = [[0; LONGEST]; LONGEST];
    let mut cell = 0;
    while cell < (left.len() + 1) * (right.len() + 1) {
        let (i, j) = (cell / (right.len() + 1), cell % (right.len() + 1));
        table[i][j] = if i == 0 || j == 0 {
            i + j
        } else if left[i - 1].eq_ignore_ascii_case(&right[j - 1]) {
            table[i - 1][j - 1]
        } else if i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1] {
            1 + least(table[i - 2][j - 2], least(table[i - 1][j], table[i][j - 1]))
        } else {
            1 + least(table[i - 1][j - 1], least(table[i - 1][j], table[i][j - 1]))
        };
        cell += 1;
    }
    table[left.len()][right.len()]
}

#[cfg(test)]
mod tests {
    use super::Nearest;

    #[test]
    fn finds_typos_and_nothing_far_off() {
        let cases = [
            ("Dnoe", Some("Done")),
            ("done", Some("Done")),
            ("Caugt", Some("Caught")),
            ("Elapsed", None),
        ];
        for (typo, meant) in cases {
            let mut nearest = Nearest::to(typo);
            ["Done", "Caught", "Fired"]
                .into_iter()
                .for_each(|name| nearest.consider(name));
            assert_eq!(nearest.name, meant, "{typo}");
        }
    }
}
