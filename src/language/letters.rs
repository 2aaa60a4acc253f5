//! The letters that each language gives the pieces.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::chess::Piece;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize, ToSchema)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "da")]
    Danish,
    #[serde(rename = "de")]
    German,
    #[serde(rename = "no")]
    Norwegian,
    #[serde(rename = "sv")]
    Swedish,
    #[serde(rename = "nl")]
    Dutch,
    #[serde(rename = "fr")]
    French,
    #[serde(rename = "es")]
    Spanish,
    #[serde(rename = "it")]
    Italian,
    #[serde(rename = "pt")]
    Portuguese,
    #[serde(rename = "pl")]
    Polish,
    #[serde(rename = "ru")]
    Russian,
    #[serde(rename = "cs")]
    Czech,
    #[serde(rename = "et")]
    Estonian,
    #[serde(rename = "fi")]
    Finnish,
    #[serde(rename = "hu")]
    Hungarian,
    #[serde(rename = "is")]
    Icelandic,
    #[serde(rename = "ro")]
    Romanian,
}

/// The pieces that standard notation has letters for, in the order of [`Language::letters`].
const LETTERED_PIECES: [Piece; 5] = [
    Piece::King,
    Piece::Queen,
    Piece::Rook,
    Piece::Bishop,
    Piece::Knight,
];

/// Stands for the Russian king's Кр, so that every piece is one symbol.
pub const RUSSIAN_KING: char = '♔';

/// The pieces that one symbol may stand for.
#[derive(Clone, Copy)]
pub enum Meanings {
    None,
    One(Piece),
    /// In Danish, B is the English bishop or a pawn (bonde).
    Two(Piece, Piece),
}

impl Language {
    pub const ALL: [Self; 18] = [
        Self::English,
        Self::Danish,
        Self::German,
        Self::Norwegian,
        Self::Swedish,
        Self::Dutch,
        Self::French,
        Self::Spanish,
        Self::Italian,
        Self::Portuguese,
        Self::Polish,
        Self::Russian,
        Self::Czech,
        Self::Estonian,
        Self::Finnish,
        Self::Hungarian,
        Self::Icelandic,
        Self::Romanian,
    ];

    /// The ISO 639-1 code.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Danish => "da",
            Self::German => "de",
            Self::Norwegian => "no",
            Self::Swedish => "sv",
            Self::Dutch => "nl",
            Self::French => "fr",
            Self::Spanish => "es",
            Self::Italian => "it",
            Self::Portuguese => "pt",
            Self::Polish => "pl",
            Self::Russian => "ru",
            Self::Czech => "cs",
            Self::Estonian => "et",
            Self::Finnish => "fi",
            Self::Hungarian => "hu",
            Self::Icelandic => "is",
            Self::Romanian => "ro",
        }
    }

    fn letters(self) -> [char; 5] {
        match self {
            Self::English => ['K', 'Q', 'R', 'B', 'N'],
            Self::Danish | Self::German | Self::Norwegian | Self::Swedish => {
                ['K', 'D', 'T', 'L', 'S']
            }
            Self::Dutch => ['K', 'D', 'T', 'L', 'P'],
            Self::French => ['R', 'D', 'T', 'F', 'C'],
            Self::Spanish | Self::Italian => ['R', 'D', 'T', 'A', 'C'],
            Self::Portuguese => ['R', 'D', 'T', 'B', 'C'],
            Self::Polish => ['K', 'H', 'W', 'G', 'S'],
            // The bishop's letter is Latin here, as look-alikes are made Latin before they are read.
            Self::Russian => [RUSSIAN_KING, 'Ф', 'Л', 'C', 'К'],
            Self::Czech => ['K', 'D', 'V', 'S', 'J'],
            Self::Estonian => ['K', 'L', 'V', 'O', 'R'],
            Self::Finnish => ['K', 'D', 'T', 'L', 'R'],
            Self::Hungarian => ['K', 'V', 'B', 'F', 'H'],
            Self::Icelandic => ['K', 'D', 'H', 'B', 'R'],
            Self::Romanian => ['R', 'D', 'T', 'N', 'C'],
        }
    }

    /// English SAN in the language's own letters.
    pub fn in_own_letters(self, san: &str) -> String {
        respell(san, |index| self.letters()[index])
    }

    /// English SAN, but for each letter that a player of this language would be misread with.
    pub(super) fn in_english_where_safe(self, san: &str) -> String {
        respell(san, |index| {
            let english = Self::English.letters()[index];
            match self.meanings(english) {
                Meanings::One(piece) if piece == LETTERED_PIECES[index] => english,
                _ => self.letters()[index],
            }
        })
    }

    /// The piece that this capital stands for in the language's standard notation.
    pub fn piece_for_capital(self, capital: char) -> Option<Piece> {
        let index = self
            .letters()
            .iter()
            .position(|&letter| letter == capital)?;
        Some(LETTERED_PIECES[index])
    }

    /// The pieces that a player of this language could mean by a letter in either case, or by a figurine.
    pub fn meanings(self, symbol: char) -> Meanings {
        let capital = to_capital(symbol);
        if let Some(piece) = self.piece_for_capital(capital).or_else(|| figurine(symbol)) {
            return Meanings::One(piece);
        }

        // The letter is not in the language's standard notation. It may be English, or informal, or both.
        let english = match capital {
            'P' => Some(Piece::Pawn),
            _ => Self::English.piece_for_capital(capital),
        };
        let informal = match (self, capital) {
            (Self::Danish | Self::German | Self::Norwegian | Self::Swedish, 'B')
            | (Self::Russian, 'П') => Some(Piece::Pawn),
            // Only the capital, so that `gxf3` is never some other file's pawn.
            (Self::Hungarian, 'G') if symbol == capital => Some(Piece::Pawn),
            // The Latin K of the English king looks just like the Cyrillic К of the Russian knight.
            (Self::Russian, 'K') => Some(Piece::Knight),
            _ => None,
        };
        match (english, informal) {
            (Some(english), Some(informal)) => Meanings::Two(english, informal),
            (Some(piece), None) | (None, Some(piece)) => Meanings::One(piece),
            (None, None) => Meanings::None,
        }
    }

    /// The piece that a symbol promotes to. No pawn becomes a king, so UCI's `r` is a rook even in French.
    pub fn promotion(self, symbol: char) -> Option<Piece> {
        let is_promotion = |piece| !matches!(piece, Piece::King | Piece::Pawn);
        for language in [self, Self::English] {
            match language.meanings(symbol) {
                Meanings::One(piece) | Meanings::Two(piece, _) if is_promotion(piece) => {
                    return Some(piece);
                }
                Meanings::Two(_, piece) if is_promotion(piece) => return Some(piece),
                _ => {}
            }
        }
        None
    }
}

/// Gives each piece in English SAN the letter for its place in [`LETTERED_PIECES`].
fn respell(san: &str, letter_for: impl Fn(usize) -> char) -> String {
    let english = Language::English.letters();
    let respell_one = |symbol| match english.iter().position(|&letter| letter == symbol) {
        Some(index) => letter_for(index),
        None => symbol,
    };
    san.chars().map(respell_one).collect()
}

fn to_capital(letter: char) -> char {
    if letter.is_ascii() {
        return letter.to_ascii_uppercase();
    }
    letter.to_uppercase().next().unwrap_or(letter)
}

/// Either colour will do: a dark theme shows them reversed.
fn figurine(symbol: char) -> Option<Piece> {
    match symbol {
        '♔' | '♚' => Some(Piece::King),
        '♕' | '♛' => Some(Piece::Queen),
        '♖' | '♜' => Some(Piece::Rook),
        '♗' | '♝' => Some(Piece::Bishop),
        '♘' | '♞' => Some(Piece::Knight),
        '♙' | '♟' => Some(Piece::Pawn),
        _ => None,
    }
}
