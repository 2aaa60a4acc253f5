//! The primitives of the stored format: varints, and values laid end to end with no names.

use std::sync::Arc;

/// Why a record can't be read. All but `Damaged` mean that a later release wrote it.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("the record has format {0}, which this release doesn't know")]
    Format(u8),
    /// An extension, or a variant of an enum that later releases may add to.
    #[error("the record holds {kind} number {number}, which this release doesn't know")]
    Unknown { kind: &'static str, number: u8 },
    /// Of a language, or of a reason why a move is illegal.
    #[error("the record holds a name that this release doesn't know")]
    UnknownName,
    #[error("the record is damaged")]
    Damaged,
}

pub trait Codec: Sized {
    fn encode(&self, out: &mut Vec<u8>);
    /// Reads one value off the front of `input`.
    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable>;
}

/// An enum, which is stored as its variant's number and then that variant's fields.
pub trait Numbered: Sized {
    /// The numbers of all the variants.
    const NUMBERS: &[u8];

    fn number(&self) -> u8;
    fn encode_fields(&self, out: &mut Vec<u8>);
    /// `None` if no variant has this number.
    fn decode_fields(number: u8, input: &mut &[u8]) -> Result<Option<Self>, Unreadable>;
}

/// Stores a struct as these fields, in this order. Those after `default` aren't stored here: they
/// are read as their default, and an extension may then set them.
macro_rules! fields {
    ($type:ident { $($field:ident),+ } $(default { $($extra:ident),+ })?) => {
        impl Codec for $type {
            fn encode(&self, out: &mut Vec<u8>) {
                $(self.$field.encode(out);)+
            }

            fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
                Ok(Self {
                    $($field: Codec::decode(input)?,)+
                    $($($extra: Default::default(),)+)?
                })
            }
        }
    };
}

/// Gives an enum's variants their numbers. A number is never reused.
macro_rules! numbered {
    ($type:ident { $($number:literal => $name:ident $(($($item:ident),+))? $({ $($field:ident),+ })?),+ $(,)? }) => {
        #[allow(unused_variables, reason = "some enums have no fields to read or write")]
        impl $crate::record::codec::Numbered for $type {
            const NUMBERS: &[u8] = &[$($number),+];

            fn number(&self) -> u8 {
                match self {
                    $(Self::$name { .. } => $number,)+
                }
            }

            fn encode_fields(&self, out: &mut Vec<u8>) {
                match self {
                    $(Self::$name $(($($item),+))? $({ $($field),+ })? => {
                        $($($item.encode(out);)+)?
                        $($($field.encode(out);)+)?
                    })+
                }
            }

            fn decode_fields(number: u8, input: &mut &[u8]) -> Result<Option<Self>, Unreadable> {
                match number {
                    $($number => {
                        $($(let $item = Codec::decode(input)?;)+)?
                        $($(let $field = Codec::decode(input)?;)+)?
                        Ok(Some(Self::$name $(($($item),+))? $({ $($field),+ })?))
                    })+
                    _ => Ok(None),
                }
            }
        }
    };
}

/// Numbers an enum's variants, and stores it as one byte and the fields. An unknown number is
/// damage, unless the enum is `open` to additions by later releases.
macro_rules! variants {
    (open $type:ident $variants:tt) => {
        variants!($type $variants, |number| Unreadable::Unknown { kind: stringify!($type), number });
    };
    ($type:ident $variants:tt) => {
        variants!($type $variants, |_| Unreadable::Damaged);
    };
    ($type:ident $variants:tt, $unknown:expr) => {
        $crate::record::codec::numbered!($type $variants);

        impl Codec for $type {
            fn encode(&self, out: &mut Vec<u8>) {
                use $crate::record::codec::Numbered;
                out.push(self.number());
                self.encode_fields(out);
            }

            fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
                use $crate::record::codec::Numbered;
                let unknown: fn(u8) -> Unreadable = $unknown;
                let number = u8::decode(input)?;
                Self::decode_fields(number, input)?.ok_or_else(|| unknown(number))
            }
        }
    };
}

pub(super) use {fields, numbered, variants};

/// Writes the length of `bytes`, and then them.
pub fn encode_bytes(bytes: &[u8], out: &mut Vec<u8>) {
    (bytes.len() as u64).encode(out);
    out.extend_from_slice(bytes);
}

pub fn decode_bytes<'a>(input: &mut &'a [u8]) -> Result<&'a [u8], Unreadable> {
    let length = u32::decode(input)? as usize;
    input.split_off(..length).ok_or(Unreadable::Damaged)
}

impl Codec for u8 {
    fn encode(&self, out: &mut Vec<u8>) {
        out.push(*self);
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        input.split_off_first().copied().ok_or(Unreadable::Damaged)
    }
}

impl Codec for bool {
    fn encode(&self, out: &mut Vec<u8>) {
        out.push(u8::from(*self));
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        u8::decode(input)?
            .try_into()
            .map_err(|_| Unreadable::Damaged)
    }
}

/// LEB128: seven bits to a byte, lowest first. The top bit says that more follow.
impl Codec for u64 {
    fn encode(&self, out: &mut Vec<u8>) {
        let mut rest = *self;
        while rest >= 0x80 {
            out.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        out.push(rest as u8);
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        let mut value = 0;
        for shift in (0..64).step_by(7) {
            let byte = u8::decode(input)?;
            value |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(value);
            }
        }
        Err(Unreadable::Damaged)
    }
}

impl Codec for u32 {
    fn encode(&self, out: &mut Vec<u8>) {
        u64::from(*self).encode(out);
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        u64::decode(input)?
            .try_into()
            .map_err(|_| Unreadable::Damaged)
    }
}

/// Zigzag, so that small negative numbers stay short.
impl Codec for i64 {
    fn encode(&self, out: &mut Vec<u8>) {
        let zigzag = (self << 1) ^ (self >> 63);
        zigzag.cast_unsigned().encode(out);
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        let zigzag = u64::decode(input)?;
        Ok((zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed())
    }
}

impl<const N: usize> Codec for [u8; N] {
    fn encode(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self);
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        let (bytes, rest) = input.split_first_chunk().ok_or(Unreadable::Damaged)?;
        *input = rest;
        Ok(*bytes)
    }
}

impl Codec for String {
    fn encode(&self, out: &mut Vec<u8>) {
        encode_bytes(self.as_bytes(), out);
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        let text = str::from_utf8(decode_bytes(input)?).map_err(|_| Unreadable::Damaged)?;
        Ok(text.into())
    }
}

impl<T: Codec> Codec for Option<T> {
    fn encode(&self, out: &mut Vec<u8>) {
        self.is_some().encode(out);
        if let Some(value) = self {
            value.encode(out);
        }
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        if bool::decode(input)? {
            Ok(Some(T::decode(input)?))
        } else {
            Ok(None)
        }
    }
}

impl<T: Codec> Codec for Vec<T> {
    fn encode(&self, out: &mut Vec<u8>) {
        (self.len() as u64).encode(out);
        for item in self {
            item.encode(out);
        }
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        let count = u32::decode(input)?;
        (0..count).map(|_| T::decode(input)).collect()
    }
}

impl<A: Codec, B: Codec> Codec for (A, B) {
    fn encode(&self, out: &mut Vec<u8>) {
        self.0.encode(out);
        self.1.encode(out);
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        Ok((A::decode(input)?, B::decode(input)?))
    }
}

impl<T: Codec> Codec for Box<T> {
    fn encode(&self, out: &mut Vec<u8>) {
        T::encode(self, out);
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        T::decode(input).map(Box::new)
    }
}

impl<T: Codec> Codec for Arc<T> {
    fn encode(&self, out: &mut Vec<u8>) {
        T::encode(self, out);
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        T::decode(input).map(Arc::new)
    }
}
