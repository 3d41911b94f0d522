//! A cage's number, which may be of any size.

use std::fmt;

use num_bigint::BigInt;

/// The number that a cage makes. `Big` is only for what `Small` cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Small(i64),
    Big(Box<BigInt>),
}

impl Target {
    #[inline]
    pub fn small(&self) -> Option<i64> {
        if let Self::Small(number) = self { Some(*number) } else { None }
    }

    pub fn big(&self) -> BigInt {
        match self {
            Self::Small(number) => (*number).into(),
            Self::Big(number) => (**number).clone(),
        }
    }
}

impl From<BigInt> for Target {
    fn from(number: BigInt) -> Self {
        i64::try_from(&number).map_or_else(|_| Self::Big(Box::new(number)), Self::Small)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Small(number) => number.fmt(formatter),
            Self::Big(number) => number.fmt(formatter),
        }
    }
}
