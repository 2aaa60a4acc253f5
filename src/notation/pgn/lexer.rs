//! Cutting PGN into tokens. Comments in braces, annotation signs and markup are left out here.

use super::comment::{self, CommentEnd};
use super::move_number::MoveNumber;
use super::token::{OnLine, Resignation, Spacing, Token, TokenKind};
use super::warning::{Warning, Warnings};
use super::whitespace::{
    count_and_skip_line_ends, is_space, skip_quote_marks, skip_to_line_end, starts_with_line_end,
};
use super::{annotation, score, shapes, tag_pair};
use crate::chess::Score;
use crate::language::Language;
use crate::notation::markup::{CODE_FENCE, Wrapper, is_emphasis, split_wrapper};
use crate::notation::symbols::is_figurine;

/// What a text starts with, and the text after that.
enum Scanned<'a> {
    Token(TokenKind<'a>, &'a str),
    Skipped(&'a str),
}

#[derive(Clone)]
pub struct Lexer<'a> {
    rest: &'a str,
    line: usize,
    language: Language,
    /// What has been passed since the last token.
    gap: Spacing,
    is_at_start: bool,
    /// Whether a single asterisk has opened an emphasis that no other has closed.
    is_in_emphasis: bool,
    /// Of what has been left out, for the splitter to hand to a game.
    pub warnings: Warnings,
    /// Likewise a comment that holds nothing but a result.
    pub result_in_comment: Option<OnLine<Score>>,
    /// The splitter sets this. Within a variation `1)` is no move number, and `]` is no part of a word.
    pub is_in_variation: bool,
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let (line_ends, text) = count_and_skip_line_ends(self.rest);
            self.gap.ends_in_space = text.len() < self.rest.len();
            self.gap.line_ends = self.gap.line_ends.max(line_ends);
            self.advance_to(text);
            if text.is_empty() {
                return None;
            }

            let starts_line = std::mem::take(&mut self.is_at_start) || line_ends > 0;
            match self.scan(text, starts_line) {
                Scanned::Skipped(rest) => self.advance_to(rest),
                Scanned::Token(kind, rest) => {
                    let token = Token {
                        kind,
                        line: self.line,
                        gap: std::mem::take(&mut self.gap),
                        text_from_here: text,
                        length: text.len() - rest.len(),
                    };
                    self.advance_to(rest);
                    return Some(token);
                }
            }
        }
    }
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, language: Language) -> Self {
        Self {
            rest: text,
            line: 1,
            language,
            gap: Spacing::default(),
            is_at_start: true,
            is_in_emphasis: false,
            warnings: Warnings::default(),
            result_in_comment: None,
            is_in_variation: false,
        }
    }

    /// Drops all of the file that stands before `after`.
    pub fn skip_to(&mut self, after: &'a str) {
        // An unclosed comment may have taken the lexer past that already.
        if after.len() < self.rest.len() {
            self.advance_to(after);
        }
    }

    /// Drops the comment that the latest token, a semicolon, starts.
    pub fn skip_comment(&mut self, semicolon: &Token<'a>) {
        let after = skip_to_line_end(self.rest);
        let comment = &self.rest[..self.rest.len() - after.len()];
        if !comment.chars().all(is_space) {
            self.warnings.add(Warning::Comments(self.line));
        }
        self.gap = semicolon.gap;
        self.advance_to(after);
    }

    fn advance_to(&mut self, rest: &'a str) {
        let passed = &self.rest.as_bytes()[..self.rest.len() - rest.len()];
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
        self.rest = rest;
    }

    fn scan(&mut self, text: &'a str, starts_line: bool) -> Scanned<'a> {
        match text.as_bytes().first() {
            Some(b'a'..=b'z' | b'A'..=b'Z') => self.scan_word(text),
            Some(b'{') => self.scan_comment(&text[1..]),
            Some(b';') => Scanned::Token(TokenKind::Semicolon, &text[1..]),
            // PGN's escape: a line that starts with a percent sign is ignored.
            Some(b'%') if starts_line => Scanned::Skipped(skip_to_line_end(text)),
            Some(b'>') if starts_line => Scanned::Skipped(skip_quote_marks(text)),
            Some(b'$' | b'(') if let Some(rest) = annotation::skip_glyph(text) => {
                self.warnings.add(Warning::Annotations(self.line));
                Scanned::Skipped(rest)
            }
            Some(b'(') if let Some(rest) = annotation::skip_en_passant(text, self.language) => {
                Scanned::Token(TokenKind::EnPassant, rest)
            }
            Some(b'(') => Scanned::Token(TokenKind::OpenVariation, &text[1..]),
            Some(b')') => Scanned::Token(TokenKind::CloseVariation, &text[1..]),
            Some(b'[' | b'<' | b'`' | b'*' | b'_' | b'|')
                if let Some(rest) = self.skip_markup(text, starts_line) =>
            {
                Scanned::Skipped(rest)
            }
            Some(b'[') if let Some((pair, rest)) = tag_pair::split(text) => {
                Scanned::Token(TokenKind::Tag(pair), rest)
            }
            Some(b'[')
                if self.is_in_variation || shapes::looks_like_variation(text, self.language) =>
            {
                Scanned::Token(TokenKind::OpenVariation, &text[1..])
            }
            Some(b']') if self.is_in_variation => {
                Scanned::Token(TokenKind::CloseVariation, &text[1..])
            }
            _ if let Some((score, rest)) = score::split_marker(text) => {
                Scanned::Token(TokenKind::Result(score), rest)
            }
            _ if let Some(rest) = text.strip_prefix(['.', '…', ',']) => Scanned::Skipped(rest),
            _ if let Some(rest) = annotation::skip_time(text) => {
                self.warnings.add(Warning::Times(self.line));
                Scanned::Skipped(rest)
            }
            _ if let Some((number, rest)) = MoveNumber::split(text) => {
                let rest = match rest.strip_prefix(')') {
                    Some(after_bracket) if !self.is_in_variation => after_bracket,
                    _ => rest,
                };
                Scanned::Token(TokenKind::MoveNumber(number), rest)
            }
            _ => self.scan_word(text),
        }
    }

    /// `text` starts right after the opening brace.
    fn scan_comment(&mut self, text: &'a str) -> Scanned<'a> {
        let brace = match comment::find_end(text, self.language) {
            CommentEnd::Closed(brace) => brace,
            CommentEnd::Unbalanced(brace) => {
                self.warnings.add(Warning::OpenBrace(self.line));
                brace
            }
            CommentEnd::Unclosed(end) => {
                return Scanned::Token(TokenKind::UnclosedComment(&text[..end]), &text[end..]);
            }
        };
        if let Some((value, "")) = score::split_marker(text[..brace].trim()) {
            let line = self.line;
            self.result_in_comment = Some(OnLine { line, value });
        }
        self.warnings.add(Warning::Comments(self.line));
        Scanned::Skipped(&text[brace + 1..])
    }

    /// The text after the markup that it starts with, if it starts with any.
    fn skip_markup(&mut self, text: &'a str, starts_line: bool) -> Option<&'a str> {
        if let Some((wrapper, rest)) = split_wrapper(text) {
            self.gap.has_block_edge |= wrapper == Wrapper::Block;
            return Some(rest);
        }
        if let Some(rest) = text.strip_prefix(CODE_FENCE) {
            self.gap.has_block_edge = true;
            // The fence may name its language, as in ```pgn.
            let after_name = rest.trim_start_matches(|symbol: char| symbol.is_ascii_alphabetic());
            let has_name = starts_with_line_end(after_name.trim_start_matches(' '));
            return Some(if has_name { after_name } else { rest });
        }
        match text.strip_prefix('*') {
            Some(rest) if rest.starts_with('*') => Some(rest.trim_start_matches('*')),
            Some(rest) => self.skip_single_asterisk(rest, starts_line),
            None => text.strip_prefix(is_emphasis),
        }
    }

    /// `None` where the asterisk before `rest` may be the result marker.
    fn skip_single_asterisk(&mut self, rest: &'a str, starts_line: bool) -> Option<&'a str> {
        if self.is_in_emphasis && !self.gap.ends_in_space {
            self.is_in_emphasis = false;
            return Some(rest);
        }
        if rest.starts_with(|next: char| next.is_alphanumeric() || is_figurine(next)) {
            self.is_in_emphasis = true;
            return Some(rest);
        }
        let is_bullet = starts_line && MoveNumber::split(rest.trim_start_matches(' ')).is_some();
        if is_bullet { Some(rest) } else { None }
    }

    fn scan_word(&mut self, text: &'a str) -> Scanned<'a> {
        let mut end = word_length(text, self.is_in_variation);
        // The parenthesis in `e8(Q)` opens no variation.
        if let [b'1' | b'8', b'(', b'A'..=b'Z', b')', ..] = text.as_bytes()[end - 1..] {
            end += "(Q)".len();
        }

        let (mut word, rest) = text.split_at(end);
        if !shapes::is_null_move(word) {
            let signs;
            (word, signs) = annotation::split_signs(word);
            if annotation::is_judgement(signs) {
                self.warnings.add(Warning::Annotations(self.line));
            }
        }
        if word.is_empty() {
            return Scanned::Skipped(rest);
        }

        // Nearly every word is a move, and holds a rank.
        if !word.bytes().any(|byte| byte.is_ascii_digit()) {
            if let Some(rest) = annotation::skip_en_passant(text, self.language) {
                return Scanned::Token(TokenKind::EnPassant, rest);
            }
            if let Some((side, rest)) = annotation::split_resignation(text) {
                return Scanned::Token(TokenKind::Resignation(Resignation { side }), rest);
            }
            if let Some((remark, rest)) = annotation::split_remark(text, self.language) {
                return Scanned::Token(TokenKind::Remark(remark), rest);
            }
        }
        Scanned::Token(TokenKind::Word(word), rest)
    }
}

/// In bytes. A word has at least one character, whatever that is, so that the lexer always moves on.
fn word_length(text: &str, is_in_variation: bool) -> usize {
    let mut previous = ' ';
    for (at, symbol) in text.char_indices() {
        let ends_word = match symbol {
            '{' | '(' | ')' | '[' | ';' | '$' | '*' | ',' | '`' | '|' => true,
            ']' => is_in_variation,
            '<' => starts_with_line_end(&text[at..]) || split_wrapper(&text[at..]).is_some(),
            // A result or the next number may follow a check with no space.
            '0'..='9' => matches!(previous, '+' | '#' | '!' | '?'),
            _ => is_space(symbol),
        };
        if ends_word && at > 0 {
            return at;
        }
        previous = symbol;
    }
    text.len()
}
