//! How positions and moves are stored.

use super::codec::{Codec, Numbered, Unreadable, decode_bytes, encode_bytes, variants};
use crate::chess::{
    ByColor, Color, File, Move, Obstacle, Piece, Placement, Position, Score, Square, Trail, Variant,
};
use crate::language::Language;

/// In a man's half byte, this marks Black's. The other three bits are the piece.
const BLACK_MAN: u8 = 0b1000;

variants!(Color { 0 => White, 1 => Black });
variants!(Variant { 0 => Standard, 1 => Chess960 });
variants!(open Score { 0 => Win(winner), 1 => Draw, 2 => BothLose, 3 => Unscored, 4 => HalfPoint(color) });
variants!(Piece { 0 => Pawn, 1 => Knight, 2 => Bishop, 3 => Rook, 4 => Queen, 5 => King });

fn piece_numbered(number: u8) -> Result<Piece, Unreadable> {
    Piece::decode_fields(number, &mut &[][..])?.ok_or(Unreadable::Damaged)
}

fn square_numbered(number: impl Into<usize>) -> Result<Square, Unreadable> {
    Square::try_index(number.into()).ok_or(Unreadable::Damaged)
}

/// Reads a name, and finds the item that has it.
fn decode_name<T: Copy>(
    items: &[T],
    name_of: fn(T) -> &'static str,
    input: &mut &[u8],
) -> Result<T, Unreadable> {
    let name = decode_bytes(input)?;
    let found = items.iter().find(|&&item| name_of(item).as_bytes() == name);
    found.copied().ok_or(Unreadable::UnknownName)
}

impl<T: Codec> Codec for ByColor<T> {
    fn encode(&self, out: &mut Vec<u8>) {
        self.white.encode(out);
        self.black.encode(out);
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        Ok(Self {
            white: T::decode(input)?,
            black: T::decode(input)?,
        })
    }
}

/// a1 is 0, b1 is 1 and h8 is 63.
impl Codec for Square {
    fn encode(&self, out: &mut Vec<u8>) {
        out.push(*self as u8);
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        square_numbered(u8::decode(input)?)
    }
}

/// Two bytes, little-endian: six bits from, six bits to, and the piece promoted to (a pawn for none).
impl Codec for Move {
    fn encode(&self, out: &mut Vec<u8>) {
        let promotion = self.promotion.unwrap_or(Piece::Pawn).number();
        let bits = self.from as u16 | (self.to as u16) << 6 | u16::from(promotion) << 12;
        bits.to_le_bytes().encode(out);
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        let bits = u16::from_le_bytes(Codec::decode(input)?);
        let promotion = match piece_numbered((bits >> 12) as u8)? {
            Piece::Pawn => None,
            piece => Some(piece),
        };
        Ok(Self {
            from: square_numbered(bits & 63)?,
            to: square_numbered((bits >> 6) & 63)?,
            promotion,
        })
    }
}

/// The men, and then the rest of a FEN.
impl Codec for Position {
    fn encode(&self, out: &mut Vec<u8>) {
        let placement = self.placement();
        encode_men(&placement.men, out);
        placement.turn.encode(out);
        for color in Color::ALL {
            out.push(castling_byte(placement.castling[color]));
        }
        placement.en_passant.encode(out);
        placement.halfmove_clock.encode(out);
        placement.move_number.encode(out);
        placement.variant.encode(out);
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        let placement = Placement {
            men: decode_men(input)?,
            turn: Codec::decode(input)?,
            castling: ByColor {
                white: castling_files(u8::decode(input)?),
                black: castling_files(u8::decode(input)?),
            },
            en_passant: Codec::decode(input)?,
            halfmove_clock: Codec::decode(input)?,
            move_number: Codec::decode(input)?,
            variant: Codec::decode(input)?,
        };
        placement.restore().ok_or(Unreadable::Damaged)
    }
}

type Men = [Option<(Piece, Color)>; 64];

/// A bitmap of the occupied squares, and then half a byte for each man, the low half first.
fn encode_men(men: &Men, out: &mut Vec<u8>) {
    let mut occupied = 0_u64;
    let mut packed = [0_u8; 32];
    let mut count = 0_usize;
    for (square, man) in men.iter().enumerate() {
        let Some((piece, color)) = man else { continue };
        let mut half = piece.number();
        if *color == Color::Black {
            half |= BLACK_MAN;
        }
        occupied |= 1 << square;
        packed[count / 2] |= half << (count % 2 * 4);
        count += 1;
    }
    occupied.to_le_bytes().encode(out);
    out.extend_from_slice(&packed[..count.div_ceil(2)]);
}

fn decode_men(input: &mut &[u8]) -> Result<Men, Unreadable> {
    let occupied = u64::from_le_bytes(Codec::decode(input)?);
    let length = occupied.count_ones().div_ceil(2) as usize;
    let packed = input.split_off(..length).ok_or(Unreadable::Damaged)?;

    let squares = (0..64).filter(|square| occupied & (1 << square) != 0);
    let halves = packed.iter().flat_map(|byte| [byte & 15, byte >> 4]);
    let mut men = [None; 64];
    for (square, half) in squares.zip(halves) {
        let color = if half & BLACK_MAN != 0 {
            Color::Black
        } else {
            Color::White
        };
        men[square] = Some((piece_numbered(half & !BLACK_MAN)?, color));
    }
    Ok(men)
}

/// Half a byte for each wing: the rook's file from 1 to 8, or 0 for no right to castle.
fn castling_byte(files: [Option<File>; 2]) -> u8 {
    let [short, long] = files.map(|file| file.map_or(0, |file| file as u8 + 1));
    short | long << 4
}

fn castling_files(byte: u8) -> [Option<File>; 2] {
    [byte & 15, byte >> 4].map(|half| File::try_index(half.checked_sub(1)?.into()))
}

impl Codec for Trail {
    fn encode(&self, out: &mut Vec<u8>) {
        self.0.encode(out);
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        Codec::decode(input).map(Self)
    }
}

impl Codec for Language {
    fn encode(&self, out: &mut Vec<u8>) {
        encode_bytes(self.as_str().as_bytes(), out);
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        decode_name(&Self::ALL, Self::as_str, input)
    }
}

impl Codec for Obstacle {
    fn encode(&self, out: &mut Vec<u8>) {
        encode_bytes(self.as_str().as_bytes(), out);
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        decode_name(&Self::ALL, Self::as_str, input)
    }
}
