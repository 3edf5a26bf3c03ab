//! The text of a compile error, built without a heap.

/// A message of bounded length. What does not fit is dropped.
pub(super) struct Message {
    bytes: [u8; 400],
    length: usize,
}

impl Message {
    pub(super) const fn of(mut parts: &[&str]) -> Message {
        let mut message = Message { bytes: [0; 400], length: 0 };
        while let [part, rest @ ..] = parts {
            message = message.and(part);
            parts = rest;
        }
        message
    }

    pub(super) const fn and(mut self, text: &str) -> Message {
        let free = self.bytes.split_at_mut(self.length).1;
        if let Some((room, _)) = free.split_at_mut_checked(text.len()) {
            room.copy_from_slice(text.as_bytes());
            self.length += text.len();
        }
        self
    }

    pub(super) const fn and_number(self, number: u128) -> Message {
        let message = if number < 10 { self } else { self.and_number(number / 10) };
        message.and("0123456789".split_at((number % 10) as usize).1.split_at(1).0)
    }

    /// Adds a choice to a list of them.
    pub(super) const fn and_choice(self, choice: &str) -> Message {
        let first = !matches!(self.bytes.split_at(self.length).0, [.., b'`']);
        if self.length + choice.len() + 4 > self.bytes.len() {
            return self;
        }
        self.and(if first { " `" } else { ", `" }).and(choice).and("`")
    }

    /// Stops the build, at the generated call.
    #[track_caller]
    pub(super) const fn raise(&self) {
        if let Ok(text) = str::from_utf8(self.bytes.split_at(self.length).0) {
            panic!("{}", text);
        }
    }
}
