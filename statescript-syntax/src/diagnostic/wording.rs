//! The wording that errors share.

use super::nearest::nearest;

/// "`a`, `b` and `c`", cut short if it is long.
pub fn list(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 12;
    let quote = |name: &str| format!("`{name}`");
    let mut parts: Vec<_> = names
        .iter()
        .take(SHOWN)
        .map(|name| quote(name.as_ref()))
        .collect();
    if names.len() > SHOWN {
        parts.push(format!("{} more", names.len() - SHOWN));
    }
    match parts.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} and {last}", rest.join(", ")),
        None => "none".to_owned(),
    }
}

/// The help for an unknown name: the nearest valid one, or else all of them after `intro`.
pub fn suggest(name: &str, valid: &[impl AsRef<str>], intro: &str) -> String {
    match nearest(name, valid) {
        Some(index) => format!("did you mean `{}`?", valid[index].as_ref()),
        None => format!("{intro} {}", list(valid)),
    }
}

/// "1 argument", "2 arguments".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_read_as_prose_and_stay_short() {
        assert_eq!(list(&["a"]), "`a`");
        assert_eq!(list(&["a", "b", "c"]), "`a`, `b` and `c`");
        assert!(list(&["a"; 100]).ends_with("`a` and 88 more"));
    }

    #[test]
    fn a_typo_gets_one_name_and_anything_else_the_list() {
        let valid = ["idle", "chase"];
        assert_eq!(suggest("idel", &valid, "try"), "did you mean `idle`?");
        assert_eq!(suggest("swim", &valid, "try"), "try `idle` and `chase`");
    }
}
