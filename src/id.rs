//! Game ids, and the base 32 in which they and tokens are written.

use std::fmt;

/// Crockford's, in lower case: nothing that a chat service takes for markup or a reader for another letter.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
const DIGITS: usize = 26;

/// 128 unguessable bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GameId(pub [u8; 16]);

impl GameId {
    pub fn parse(text: &str) -> Option<Self> {
        Base32::parse(text).map(|bits| Self(bits.0))
    }

    pub fn from_slice(bytes: &[u8]) -> Option<Self> {
        bytes.try_into().ok().map(Self)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Base32(self.0).fmt(f)
    }
}

pub struct Base32(pub [u8; 16]);

impl Base32 {
    pub fn parse(text: &str) -> Option<Self> {
        let digits: &[u8; DIGITS] = text.as_bytes().try_into().ok()?;
        let value = digits.iter().try_fold(0_u128, |value, digit| {
            let digit = memchr::memchr(*digit, ALPHABET)?;
            (value.leading_zeros() >= 5).then_some(value << 5 | digit as u128)
        })?;
        Some(Self(value.to_be_bytes()))
    }
}

impl fmt::Display for Base32 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = u128::from_be_bytes(self.0);
        let digits: [u8; DIGITS] = std::array::from_fn(|at| ALPHABET[(value >> (5 * (DIGITS - 1 - at))) as usize & 31]);
        f.write_str(str::from_utf8(&digits).map_err(|_| fmt::Error)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_has_exactly_one_spelling() {
        for bytes in [[0; 16], [255; 16], *b"0123456789abcdef"] {
            assert_eq!(GameId::parse(&GameId(bytes).to_string()), Some(GameId(bytes)));
        }
        for text in ["", "8zzzzzzzzzzzzzzzzzzzzzzzzz", "0000000000000000000000000u", "000000000000000000000000é"] {
            assert_eq!(GameId::parse(text), None, "{text}");
        }
    }
}
