//! What is to be said, not yet in any language.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::letters::Language;
use crate::chess::{Color, Piece, Square, Wing, piece_name};

/// The id of a sentence that is never translated.
const ENGLISH: &str = "english";

/// The id of a sentence in the locales' files, and the values of its variables.
///
/// A game stores its remembered refusals in this form, so their ids and variables keep their names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub(super) id: Cow<'static, str>,
    pub(super) variables: Vec<(Cow<'static, str>, Value)>,
}

/// The names of these variants, and of the fields in them, are stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Value {
    Text(Cow<'static, str>),
    Number(i64),
    PlayedMove(PlayedMove),
    MovesToType(MovesToType),
    Sentence(Message),
}

/// A move that a sentence tells of, in English SAN.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayedMove(pub String);

/// Moves that a sentence offers for the player to type.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MovesToType {
    /// In English SAN, with commas between them.
    pub(super) sans: String,
    /// What the player's moves are read in.
    pub(super) language: Language,
}

impl MovesToType {
    pub fn new(sans: impl Into<String>, language: Language) -> Self {
        let sans = sans.into();
        Self { sans, language }
    }
}

/// Declares a function for each message, which has its id for a name and takes its variables.
macro_rules! messages {
    ($($(#[$doc:meta])* $id:ident($($name:ident: $type:ty),*);)+) => {
        $(
            $(#[$doc])*
            pub fn $id($($name: $type),*) -> $crate::language::Message {
                $crate::language::Message::new(stringify!($id))
                    $(.with(stringify!($name), $name))*
            }
        )+

        /// Each message, with the `n`th example of each of its variables.
        #[cfg(test)]
        pub fn examples(n: usize) -> Vec<$crate::language::Message> {
            use $crate::language::examples::Example;
            vec![$($id($(<$type>::example(n)),*)),+]
        }
    };
}

pub(crate) use messages;

impl Message {
    /// For [`messages`] to call.
    pub fn new(id: &'static str) -> Self {
        Self {
            id: id.into(),
            variables: Vec::new(),
        }
    }

    pub fn with(self, name: &'static str, variable: impl Variable) -> Self {
        variable.add_to(self, name)
    }

    /// A sentence that stays in English, as for what only a programmer can mend.
    pub fn english(text: impl Into<String>) -> Self {
        Self::new(ENGLISH).with("text", text.into())
    }

    /// The sentence, if this was made by [`Self::english`].
    pub fn as_english(&self) -> Option<&str> {
        match &self.variables[..] {
            [(_, Value::Text(text))] if self.id == ENGLISH => Some(text),
            _ => None,
        }
    }

    fn with_value(mut self, name: &'static str, value: Value) -> Self {
        self.variables.push((name.into(), value));
        self
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self::english(text)
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        Self::english(text)
    }
}

/// What a message can hold. A value with several parts, such as a date, adds a variable for each.
pub trait Variable {
    fn add_to(self, message: Message, name: &'static str) -> Message;
}

impl Variable for &'static str {
    fn add_to(self, message: Message, name: &'static str) -> Message {
        message.with_value(name, Value::Text(self.into()))
    }
}

impl Variable for String {
    fn add_to(self, message: Message, name: &'static str) -> Message {
        message.with_value(name, Value::Text(self.into()))
    }
}

impl Variable for i64 {
    fn add_to(self, message: Message, name: &'static str) -> Message {
        message.with_value(name, Value::Number(self))
    }
}

impl Variable for u32 {
    fn add_to(self, message: Message, name: &'static str) -> Message {
        message.with(name, i64::from(self))
    }
}

impl Variable for usize {
    fn add_to(self, message: Message, name: &'static str) -> Message {
        message.with(name, self as i64)
    }
}

impl Variable for PlayedMove {
    fn add_to(self, message: Message, name: &'static str) -> Message {
        message.with_value(name, Value::PlayedMove(self))
    }
}

impl Variable for MovesToType {
    fn add_to(self, message: Message, name: &'static str) -> Message {
        message.with_value(name, Value::MovesToType(self))
    }
}

impl Variable for Message {
    fn add_to(self, message: Message, name: &'static str) -> Message {
        message.with_value(name, Value::Sentence(self))
    }
}

impl Variable for Color {
    fn add_to(self, message: Message, name: &'static str) -> Message {
        match self {
            Self::White => message.with(name, "white"),
            Self::Black => message.with(name, "black"),
        }
    }
}

impl Variable for Piece {
    fn add_to(self, message: Message, name: &'static str) -> Message {
        message.with(name, piece_name(self))
    }
}

impl Variable for Square {
    fn add_to(self, message: Message, name: &'static str) -> Message {
        message.with(name, self.to_string())
    }
}

impl Variable for Wing {
    fn add_to(self, message: Message, name: &'static str) -> Message {
        match self {
            Self::King => message.with(name, "kingside"),
            Self::Queen => message.with(name, "queenside"),
        }
    }
}
