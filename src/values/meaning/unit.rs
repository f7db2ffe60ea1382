//! Units of measure and currencies.

/// An ISO 4217 code, or one of the names that several currencies share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::values) struct Currency(pub [u8; 3]);

impl Currency {
    /// A bare `$`.
    pub const SIGN: Self = Self(*b"$  ");
    pub const DOLLAR: Self = Self(*b"$d ");
    pub const PESO: Self = Self(*b"$p ");
    /// The hundredths of any currency.
    pub const CENTS: Self = Self(*b"c  ");
    pub const USD: Self = Self(*b"USD");
    pub const BRL: Self = Self(*b"BRL");
    pub const EUR: Self = Self(*b"EUR");
    pub const GBP: Self = Self(*b"GBP");
    pub const JPY: Self = Self(*b"JPY");
    pub const INR: Self = Self(*b"INR");
    pub const PEN: Self = Self(*b"PEN");

    pub fn of_sign(sign: char) -> Option<Self> {
        Some(match sign {
            '$' => Self::SIGN,
            '€' => Self::EUR,
            '£' => Self::GBP,
            '¥' => Self::JPY,
            '₹' => Self::INR,
            _ => return None,
        })
    }

    /// The currency that these letters and a `$` stand for.
    pub fn of_dollar_prefix(letters: &str) -> Option<Self> {
        const PREFIXES: &[(&str, &[u8; 3])] = &[
            ("r", b"BRL"),
            ("us", b"USD"),
            ("u", b"USD"),
            ("c", b"CAD"),
            ("ca", b"CAD"),
            ("a", b"AUD"),
            ("au", b"AUD"),
            ("nz", b"NZD"),
            ("hk", b"HKD"),
            ("s", b"SGD"),
            ("mx", b"MXN"),
            ("ar", b"ARS"),
        ];
        PREFIXES.iter().find(|(prefix, _)| letters.eq_ignore_ascii_case(prefix)).map(|(_, code)| Self(**code))
    }

    /// The shared name that it also goes by.
    pub fn family(self) -> Self {
        match &self.0 {
            b"USD" | b"CAD" | b"AUD" | b"NZD" | b"HKD" | b"SGD" => Self::DOLLAR,
            b"MXN" | b"ARS" | b"CLP" | b"COP" => Self::PESO,
            _ => self,
        }
    }

    fn covers(self, other: Self) -> bool {
        [other, other.family(), Self::CENTS].contains(&self) || (self == Self::SIGN && other.family().0[0] == b'$')
    }
}

/// Units that convert into each other exactly, named after the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::values) enum Dimension {
    Milliseconds,
    CalendarMonths,
    Millimetres,
    Inches,
    /// Apart from milligrams, in which a tonne only just fits.
    Micrograms,
    Milligrams,
    Ounces,
    Millilitres,
    Teaspoons,
    SquareMetres,
    SquareFeet,
    Kilobytes,
    Watts,
    Volts,
    Calories,
    InternationalUnits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::values) enum Unit {
    Money(Currency),
    Percent,
    /// Of an angle, or of a temperature on an unnamed scale.
    Degrees,
    Celsius,
    Fahrenheit,
    Kelvin,
    /// So many of the dimension's smallest unit.
    Measure(Dimension, u32),
}

impl Unit {
    pub const SECOND: Self = Self::Measure(Dimension::Milliseconds, 1000);
    pub const MINUTE: Self = Self::Measure(Dimension::Milliseconds, 60_000);
    pub const HOUR: Self = Self::Measure(Dimension::Milliseconds, 3_600_000);
    pub const DAY: Self = Self::Measure(Dimension::Milliseconds, 86_400_000);
    pub const WEEK: Self = Self::Measure(Dimension::Milliseconds, 7 * 86_400_000);
    pub const FORTNIGHT: Self = Self::Measure(Dimension::Milliseconds, 14 * 86_400_000);
    pub const MONTH: Self = Self::Measure(Dimension::CalendarMonths, 1);
    pub const YEAR: Self = Self::Measure(Dimension::CalendarMonths, 12);
    pub const DECADE: Self = Self::Measure(Dimension::CalendarMonths, 120);
    pub const METRE: Self = Self::Measure(Dimension::Millimetres, 1000);
    pub const SQUARE_METRE: Self = Self::Measure(Dimension::SquareMetres, 1);

    pub fn is_time(self) -> bool {
        matches!(self, Self::Measure(Dimension::Milliseconds | Dimension::CalendarMonths, _))
    }

    pub fn is_money(self) -> bool {
        matches!(self, Self::Money(_))
    }

    pub fn is_temperature(self) -> bool {
        matches!(self, Self::Celsius | Self::Fahrenheit | Self::Kelvin)
    }

    /// One form for `$`, dollars and `USD`.
    pub fn plain(self) -> Self {
        match self {
            Self::Money(Currency::SIGN | Currency::DOLLAR) => Self::Money(Currency::USD),
            unit => unit,
        }
    }

    /// Whether the two could name the same unit.
    pub fn agrees_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Money(one), Self::Money(other)) => one.covers(other) || other.covers(one),
            (Self::Degrees, scale) | (scale, Self::Degrees) if scale.is_temperature() => true,
            _ => self == other,
        }
    }
}
