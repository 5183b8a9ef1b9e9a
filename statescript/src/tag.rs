//! Dotted names for states and for what they ban.

use core::fmt;

/// A name of dot-separated segments, such as `action.jump`, which lies below `action`.
///
/// ```
/// use statescript::Tag;
///
/// const JUMP: Tag = Tag::new("action.jump");
/// assert_eq!(JUMP, "action.jump");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag(pub(crate) &'static str);

impl Tag {
    /// Makes a tag of `text`.
    ///
    /// # Panics
    ///
    /// If a segment is empty. In a `const`, that is a compile error:
    ///
    /// ```compile_fail,E0080
    /// const JUMP: statescript::Tag = statescript::Tag::new("action..jump");
    /// ```
    #[must_use]
    #[track_caller]
    pub const fn new(text: &'static str) -> Self {
        assert!(
            !has_empty_segment(text),
            "a tag is one or more non-empty segments with a dot between them, such as \"action.jump\""
        );
        Self(text)
    }

    /// The tag as it was written.
    #[must_use]
    pub const fn as_str(&self) -> &'static str {
        self.0
    }
}

const fn has_empty_segment(text: &str) -> bool {
    let mut rest = text.as_bytes();
    let mut segment_is_empty = true;
    while let [byte, tail @ ..] = rest {
        if *byte == b'.' && segment_is_empty {
            return true;
        }
        segment_is_empty = *byte == b'.';
        rest = tail;
    }
    segment_is_empty
}

/// Whether `below` is `above` or lies under it, by whole segments.
#[inline]
pub(crate) fn covers(above: &str, below: &str) -> bool {
    below
        .strip_prefix(above)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

impl AsRef<str> for Tag {
    #[inline]
    fn as_ref(&self) -> &str {
        self.0
    }
}

impl PartialEq<&str> for Tag {
    #[inline]
    fn eq(&self, other: &&str) -> bool {
        self.0 == *other
    }
}

impl PartialEq<Tag> for &str {
    #[inline]
    fn eq(&self, other: &Tag) -> bool {
        *self == other.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_segment_needs_text() {
        for text in ["", ".", "a.", ".a", "a..b"] {
            assert!(has_empty_segment(text), "{text:?}");
        }
        for text in ["a", "a.b", "é.b c.d"] {
            assert!(!has_empty_segment(text), "{text:?}");
        }
    }

    #[test]
    fn a_tag_covers_whole_segments_only() {
        assert!(covers("action", "action"));
        assert!(covers("action", "action.jump.high"));
        assert!(!covers("act", "action"));
        assert!(!covers("action.", "action.jump"));
        assert!(!covers("action.jump", "action"));
        assert!(!covers("", "action"));
    }
}
