//! The parts that PGN is cut into.

use memchr::memchr3_iter;

use super::move_number::MoveNumber;
use super::tag_pair::{self, TagPair};
use super::whitespace::starts_with_line_end;
use crate::chess::{Color, Score};
use crate::notation::markup::{CODE_FENCE, Wrapper, split_wrapper};

/// Enough of a line to judge it by, and a bound on the work where a whole file is one line.
const MAX_LOOKAHEAD: usize = 512;

#[derive(Clone, Copy)]
pub enum TokenKind<'a> {
    Tag(TagPair<'a>),
    MoveNumber(MoveNumber),
    /// A move, or text where one should be.
    Word(&'a str),
    /// What annotators put after a move, such as "mate", or N for a novelty.
    Remark(&'a str),
    /// It says that the move before it captures en passant.
    EnPassant,
    Resignation(Resignation),
    /// The marker that closes a game, such as `1-0`.
    Result(Score),
    /// It starts a comment, or stands between moves.
    Semicolon,
    /// In round or square brackets.
    OpenVariation,
    CloseVariation,
    /// With the text that it swallowed.
    UnclosedComment(&'a str),
}

/// The word "resigns" among the moves.
#[derive(Clone, Copy)]
pub struct Resignation {
    /// Who resigns, if the text says.
    pub side: Option<Color>,
}

/// What stands between a token and the one before it.
#[derive(Clone, Copy, Default)]
pub struct Spacing {
    pub ends_in_space: bool,
    /// The longest run of them.
    pub line_ends: usize,
    /// The start or the end of a block such as `[pgn]`.
    pub has_block_edge: bool,
}

/// A part of a game, and the line that it stands on.
#[derive(Clone, Copy, Default)]
pub struct OnLine<T> {
    pub line: usize,
    pub value: T,
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: TokenKind<'a>,
    pub line: usize,
    pub gap: Spacing,
    /// The file from this token's first character on.
    pub text_from_here: &'a str,
    /// In bytes.
    pub length: usize,
}

impl<'a> Token<'a> {
    pub fn follows_space(&self) -> bool {
        self.gap.ends_in_space
    }

    pub fn follows_line_end(&self) -> bool {
        self.gap.line_ends >= 1 || self.gap.has_block_edge
    }

    pub fn follows_blank_line(&self) -> bool {
        self.gap.line_ends >= 2 || self.gap.has_block_edge
    }

    pub fn text(&self) -> &'a str {
        &self.text_from_here[..self.length]
    }

    pub fn text_after(&self) -> &'a str {
        &self.text_from_here[self.length..]
    }

    /// This token's line, from the token on. A tag or a block ends it too, since a title may run straight into one.
    pub fn rest_of_line(&self) -> &'a str {
        let text = self.text_from_here;
        let visible = &text[..text.floor_char_boundary(MAX_LOOKAHEAD)];
        let ends_line = |&at: &usize| {
            let rest = &text[at..];
            starts_with_line_end(rest)
                || tag_pair::starts(rest)
                || matches!(split_wrapper(rest), Some((Wrapper::Block, _)))
        };
        let line = match memchr3_iter(b'\n', b'<', b'[', visible.as_bytes()).find(ends_line) {
            Some(end) => &text[..end],
            // A line that is too long is cut between words.
            None if visible.len() < text.len() => {
                &text[..visible.rfind(' ').unwrap_or(visible.len())]
            }
            None => visible,
        };
        line.split_once(CODE_FENCE)
            .map_or(line, |(before, _)| before)
    }

    /// The file from the end of [`rest_of_line`](Self::rest_of_line) on.
    pub fn text_after_line(&self) -> &'a str {
        &self.text_from_here[self.rest_of_line().len()..]
    }
}
