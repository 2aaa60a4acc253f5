//! Forsyth-Edwards Notation. Chess960 castling is read as X-FEN or Shredder-FEN, and written as X-FEN.

use std::fmt::Write;

use super::messages;
use super::symbols;
use crate::chess::{
    ByColor, Color, File, Piece, Placement, PlacementFault, Position, Square, Variant, Wing,
};
use crate::language::Message;

pub const STANDARD: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Far past any real game, and far short of overflowing a counter.
const MAX_COUNTER: u32 = 99_999;
const MAX_LENGTH: usize = 256;

#[derive(Debug, PartialEq, Eq)]
pub enum FenFault {
    Empty,
    TooLong,
    ExtraFields,
    Ranks(usize),
    /// With the rank's number, and then its length.
    RankLength(usize, usize),
    Symbol(usize, char),
    Turn(String),
    Castling(String),
    EnPassant(String),
    HalfmoveClock(String),
    MoveNumber(String),
    Placement(PlacementFault),
}

impl From<PlacementFault> for FenFault {
    fn from(fault: PlacementFault) -> Self {
        Self::Placement(fault)
    }
}

impl FenFault {
    pub fn message(&self) -> Message {
        let quoted = |text: &str| format!("{text:?}");
        match *self {
            Self::Empty => messages::fen_empty(),
            Self::TooLong => messages::fen_too_long(MAX_LENGTH),
            Self::ExtraFields => messages::fen_extra_fields(),
            Self::Ranks(count) => messages::fen_ranks(count),
            Self::RankLength(rank, count) => messages::fen_rank_length(rank, count),
            Self::Symbol(rank, symbol) => messages::fen_symbol(rank, format!("{symbol:?}")),
            Self::Turn(ref text) => messages::fen_turn(quoted(text)),
            Self::Castling(ref text) => messages::fen_castling(quoted(text)),
            Self::EnPassant(ref text) => messages::fen_en_passant(quoted(text)),
            Self::HalfmoveClock(ref text) => {
                messages::fen_halfmove_clock(quoted(text), MAX_COUNTER)
            }
            Self::MoveNumber(ref text) => messages::fen_move_number(quoted(text), MAX_COUNTER),
            Self::Placement(ref fault) => placement_message(fault),
        }
    }
}

fn placement_message(fault: &PlacementFault) -> Message {
    match *fault {
        PlacementFault::Kings(color, count) => messages::fen_kings(color, count),
        PlacementFault::TooManyMen(color, count) => messages::fen_too_many_men(color, count),
        PlacementFault::TooManyPawns(color, count) => messages::fen_too_many_pawns(color, count),
        PlacementFault::PawnOnBackRank(square) => messages::fen_pawn_on_back_rank(square),
        PlacementFault::KingsTouch => messages::fen_kings_touch(),
        PlacementFault::WaitingSideInCheck(color) => messages::fen_waiting_side_in_check(color),
        PlacementFault::ImpossibleCheck => messages::fen_impossible_check(),
        PlacementFault::Castling(color) => messages::fen_stale_castling(color),
    }
}

/// Reads a FEN. Missing trailing fields default, and stray spaces are ignored.
pub fn read(text: &str, variant: Variant) -> Result<Position, FenFault> {
    Ok(read_placement(text, variant)?.into_position()?)
}

/// Whether a FEN is of this position. Its two counters must match only if it has them.
pub fn describes(text: &str, position: &Position) -> Result<bool, FenFault> {
    // The usual case. A game that has gone on from the highest move number also has a FEN that can't be read.
    if text == write(position) {
        return Ok(true);
    }
    let described = read(text, position.variant())?;
    let has_counters = tidy(text).split_whitespace().count() == 6;
    Ok(if has_counters {
        described == *position
    } else {
        described.repeats(position)
    })
}

/// Like [`read`], but drops each castling right whose king or rook is not at home, and counts those.
pub(super) fn read_dropping_stale_castling(
    text: &str,
    variant: Variant,
) -> Result<(Position, usize), FenFault> {
    let mut placement = read_placement(text, variant)?;
    let dropped = placement.drop_stale_castling();
    Ok((placement.into_position()?, dropped))
}

fn read_placement(text: &str, variant: Variant) -> Result<Placement, FenFault> {
    if text.chars().nth(MAX_LENGTH).is_some() {
        return Err(FenFault::TooLong);
    }
    let text = tidy(text);
    let mut fields = text.split_whitespace();

    let mut placement = Placement {
        men: read_board(fields.next().ok_or(FenFault::Empty)?)?,
        turn: read_turn(fields.next().unwrap_or("w"))?,
        castling: ByColor::default(),
        en_passant: None,
        halfmove_clock: 0,
        move_number: 1,
        variant,
    };
    read_castling(&mut placement, fields.next().unwrap_or("-"))?;
    placement.en_passant = read_en_passant(fields.next().unwrap_or("-"))?;
    placement.halfmove_clock = read_counter(fields.next().unwrap_or("0"), FenFault::HalfmoveClock)?;
    // Many programs write move 0 for a position that was set up.
    placement.move_number =
        read_counter(fields.next().unwrap_or("1"), FenFault::MoveNumber)?.max(1);
    if fields.next().is_some() {
        return Err(FenFault::ExtraFields);
    }
    Ok(placement)
}

/// Undoes what word processors and copying do: other dashes, invisible marks, spaces around slashes, and the
/// underscores that stand for spaces in a URL.
fn tidy(text: &str) -> String {
    let plain = text
        .replace('_', " ")
        .replace(|symbol| symbols::plain(symbol) == '-', "-")
        .replace(
            |symbol: char| symbols::is_blank(symbol) && !symbol.is_whitespace(),
            "",
        );
    plain
        .split('/')
        .map(str::trim)
        .collect::<Vec<_>>()
        .join("/")
}

fn read_board(field: &str) -> Result<[Option<(Piece, Color)>; 64], FenFault> {
    let rows: Vec<&str> = field.split('/').collect();
    if rows.len() != 8 {
        return Err(FenFault::Ranks(rows.len()));
    }
    let mut men = [None; 64];
    for (row, rank) in rows.into_iter().zip((1..=8).rev()) {
        let mut squares = Vec::with_capacity(8);
        for symbol in row.chars() {
            if let Some(empty @ 1..=8) = symbol.to_digit(10) {
                squares.resize(squares.len() + empty as usize, None);
            } else if let Ok(piece) = Piece::try_from(symbol.to_ascii_lowercase()) {
                squares.push(Some((piece, color_of(symbol))));
            } else {
                return Err(FenFault::Symbol(rank, symbol));
            }
        }
        if squares.len() != 8 {
            return Err(FenFault::RankLength(rank, squares.len()));
        }
        men[(rank - 1) * 8..rank * 8].copy_from_slice(&squares);
    }
    Ok(men)
}

fn read_turn(field: &str) -> Result<Color, FenFault> {
    match field {
        "w" | "W" => Ok(Color::White),
        "b" | "B" => Ok(Color::Black),
        _ => Err(FenFault::Turn(field.into())),
    }
}

fn read_castling(placement: &mut Placement, field: &str) -> Result<(), FenFault> {
    if field == "-" {
        return Ok(());
    }
    for letter in field.chars() {
        let color = color_of(letter);
        let Some((wing, rook)) = castling_right(placement, color, letter) else {
            return Err(FenFault::Castling(field.into()));
        };
        let right = &mut placement.castling[color][wing as usize];
        if right.is_some() {
            return Err(FenFault::Castling(field.into()));
        }
        *right = Some(rook);
    }
    Ok(())
}

/// The wing and the rook's file that a letter stands for: K, Q, or the letter of that file.
fn castling_right(placement: &Placement, color: Color, letter: char) -> Option<(Wing, File)> {
    match letter.to_ascii_lowercase() {
        'k' => Some((Wing::King, outer_rook(placement, color, Wing::King))),
        'q' => Some((Wing::Queen, outer_rook(placement, color, Wing::Queen))),
        file_letter => {
            let rook = File::try_from(file_letter).ok()?;
            match placement.home_files(Piece::King, color).next() {
                Some(king) if rook <= king => Some((Wing::Queen, rook)),
                _ => Some((Wing::King, rook)),
            }
        }
    }
}

/// The file that `K` or `Q` stands for. With no rook at home it is the corner, for the placement to refuse.
fn outer_rook(placement: &Placement, color: Color, wing: Wing) -> File {
    let mut rooks = placement.home_files(Piece::Rook, color);
    match wing {
        Wing::King => rooks.next_back().unwrap_or(File::H),
        Wing::Queen => rooks.next().unwrap_or(File::A),
    }
}

fn read_en_passant(field: &str) -> Result<Option<Square>, FenFault> {
    if field == "-" {
        return Ok(None);
    }
    match field.to_ascii_lowercase().parse() {
        Ok(square) => Ok(Some(square)),
        Err(_) => Err(FenFault::EnPassant(field.into())),
    }
}

fn read_counter(field: &str, fault: fn(String) -> FenFault) -> Result<u32, FenFault> {
    match field.parse() {
        Ok(count) if count <= MAX_COUNTER => Ok(count),
        _ => Err(fault(field.into())),
    }
}

fn color_of(letter: char) -> Color {
    if letter.is_ascii_uppercase() {
        Color::White
    } else {
        Color::Black
    }
}

/// White's letters are capitals.
fn letter_for(letter: char, color: Color) -> char {
    if color == Color::White {
        letter.to_ascii_uppercase()
    } else {
        letter
    }
}

pub fn write(position: &Position) -> String {
    let placement = position.placement();
    let mut text = String::with_capacity(92);
    push_board(&mut text, &placement);

    text.push(' ');
    text.push(placement.turn.into());

    text.push(' ');
    push_castling(&mut text, &placement);

    text.push(' ');
    match placement.en_passant {
        Some(square) => text.extend([char::from(square.file()), char::from(square.rank())]),
        None => text.push('-'),
    }

    // Writing to a string can't fail.
    let _ = write!(
        text,
        " {} {}",
        placement.halfmove_clock, placement.move_number
    );
    text
}

fn push_board(text: &mut String, placement: &Placement) {
    for rank in placement.men.chunks_exact(8).rev() {
        let mut empty = 0;
        for &square in rank {
            let Some((piece, color)) = square else {
                empty += 1;
                continue;
            };
            push_empty_count(text, empty);
            empty = 0;
            text.push(letter_for(piece.into(), color));
        }
        push_empty_count(text, empty);
        text.push('/');
    }
    // No slash follows the last rank.
    text.pop();
}

fn push_empty_count(text: &mut String, squares: u8) {
    if squares > 0 {
        text.push(char::from(b'0' + squares));
    }
}

fn push_castling(text: &mut String, placement: &Placement) {
    for color in Color::ALL {
        for (wing, letter) in Wing::ALL.into_iter().zip(['k', 'q']) {
            if let Some(file) = placement.castling[color][wing as usize] {
                // X-FEN names the file only where K or Q would mean another rook.
                let is_outermost = file == outer_rook(placement, color, wing);
                let letter = if is_outermost { letter } else { file.into() };
                text.push(letter_for(letter, color));
            }
        }
    }
    if text.ends_with(' ') {
        text.push('-');
    }
}
