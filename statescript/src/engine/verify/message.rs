//! Error messages that are put together while the user's crate compiles.

const ROOM: usize = 2048;

/// Text in a buffer, since a `const` cannot format. What does not fit is left out.
pub struct Message {
    bytes: [u8; ROOM],
    len: usize,
}

impl Message {
    #[inline]
    pub(crate) const fn new() -> Self {
        Self {
            bytes: [0; ROOM],
            len: 0,
        }
    }

    #[inline]
    pub(crate) const fn text(&mut self, text: &str) -> &mut Self {
        if text.len() <= ROOM - self.len {
            let (_, free) = self.bytes.split_at_mut(self.len);
            free.split_at_mut(text.len())
                .0
                .copy_from_slice(text.as_bytes());
            self.len += text.len();
        }
        self
    }

    #[inline]
    pub(crate) const fn code(&mut self, code: &str) -> &mut Self {
        self.text("`").text(code).text("`")
    }

    /// Begins the line that says what to do.
    #[inline]
    pub(crate) const fn help(&mut self) -> &mut Self {
        self.text("\nhelp: ")
    }

    /// What stands before the element `index` in a list of `count`.
    #[inline]
    pub(crate) const fn separator(&mut self, index: u16, count: u16) -> &mut Self {
        self.text(match index {
            0 => "",
            _ if index + 1 == count => " and ",
            _ => ", ",
        })
    }

    #[inline]
    pub(crate) const fn number(&mut self, number: usize) -> &mut Self {
        if number >= 10 {
            self.number(number / 10);
        }
        self.text(["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"][number % 10])
    }

    /// Fails the build with this text, at the outermost caller that does not track its own.
    #[inline]
    #[track_caller]
    pub(crate) const fn fail(&self) {
        match core::str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => panic!("{}", text),
            Err(_) => unreachable!(),
        }
    }
}
