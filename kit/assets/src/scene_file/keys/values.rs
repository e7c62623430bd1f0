//! The small values that keys hold.

use std::fmt;

use glam::{Mat2, Vec2, Vec3};
use serde::de::{Error, IgnoredAny, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use twinpipe_gfx::{Color, Rect};

use super::strict::Strict;
use super::table::Table;
use super::{Keys, Loader, Outcome, Saver};

/// A key that may be absent. Unlike an `Option`, it does not take `null` for absence.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Key<K>(pub Option<K>);

impl<K> Default for Key<K> {
    fn default() -> Self {
        Self(None)
    }
}

impl<'de, K: Deserialize<'de>> Deserialize<'de> for Key<K> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        K::deserialize(json).map(Self::of)
    }
}

impl<K> Key<K> {
    pub fn of(keys: K) -> Self {
        Self(Some(keys))
    }

    /// Present if there is a value.
    pub fn maybe(value: Option<impl Into<K>>) -> Self {
        Self(value.map(Into::into))
    }

    /// Absent where the value is the usual one.
    pub fn unless<V: PartialEq + Into<K>>(value: V, usual: V) -> Self {
        Self::maybe((value != usual).then_some(value))
    }

    pub fn is_absent(&self) -> bool {
        self.0.is_none()
    }

    pub fn is_present(&self) -> bool {
        self.0.is_some()
    }

    pub fn get<V: From<K>>(&self) -> Option<V>
    where
        K: Clone,
    {
        self.0.clone().map(V::from)
    }

    pub fn or<V: From<K>>(&self, usual: V) -> V
    where
        K: Clone,
    {
        self.get().unwrap_or(usual)
    }

    /// Puts it in place of a value, if it is present.
    #[inline]
    pub fn change<V: From<K>>(&self, value: &mut V)
    where
        K: Clone,
    {
        if let Some(keys) = &self.0 {
            *value = keys.clone().into();
        }
    }
}

impl<K: Keys> Key<K> {
    pub fn load(&self, loader: &mut Loader) -> Outcome<Option<K::Value>> {
        self.0.load(loader)
    }

    /// As [`change`](Self::change), for what must be loaded.
    #[inline]
    pub fn load_into(&self, value: &mut K::Value, loader: &mut Loader) -> Outcome {
        if let Some(keys) = &self.0 {
            *value = keys.load(loader)?;
        }
        Ok(())
    }

    /// Present if there is a value.
    pub fn save(value: Option<&K::Value>, saver: &mut Saver) -> Outcome<Self> {
        value.map(|value| K::save(value, saver)).transpose().map(Self)
    }

    /// Absent where the value would be saved just as `usual` would.
    pub fn save_unless(value: &K::Value, usual: &K::Value, saver: &mut Saver) -> Outcome<Self> {
        let differs = saver.differ(value, usual, K::save)?;
        Self::save(differs.then_some(value), saver)
    }

    /// The same, and quick where the two are equal.
    pub fn save_change(value: &K::Value, usual: &K::Value, saver: &mut Saver) -> Outcome<Self>
    where
        K::Value: PartialEq,
    {
        if value == usual { Ok(Self(None)) } else { Self::save_unless(value, usual, saver) }
    }
}

impl<K> Key<Option<K>> {
    /// As [`unless`](Self::unless), with `null` for none.
    pub fn nullable<V: PartialEq + Into<K>>(value: Option<V>, usual: Option<V>) -> Self {
        Self((value != usual).then(|| value.map(Into::into)))
    }

    /// As [`or`](Self::or), with none for `null`.
    pub fn nullable_or<V: From<K>>(&self, usual: Option<V>) -> Option<V>
    where
        K: Clone,
    {
        self.0.clone().map_or(usual, |keys| keys.map(V::from))
    }
}

impl<T> Key<Table<T>> {
    /// Absent if there are no entries.
    pub fn table(entries: Vec<(String, T)>) -> Self {
        Self((!entries.is_empty()).then_some(Table(entries)))
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0.iter().flat_map(|table| &table.0).map(|(name, value)| (name.as_str(), value))
    }
}

impl<T> Key<Vec<T>> {
    /// Absent if there are no items.
    pub fn list(items: Vec<T>) -> Self {
        Self((!items.is_empty()).then_some(items))
    }

    pub fn items(&self) -> &[T] {
        self.0.as_deref().unwrap_or_default()
    }
}

impl Key<Vec<Numbers<2>>> {
    pub fn points(points: &[Vec2]) -> Self {
        Self::of(points.iter().copied().map(Numbers::from).collect())
    }
}

/// An integer, which may be written `1.0`.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct Whole<T>(pub T);

macro_rules! whole {
    ($($integer:ty),*) => {$(
        impl<'de> Deserialize<'de> for Whole<$integer> {
            fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
                let number = f64::deserialize(Strict(json))?;
                if f64::from(number as $integer) == number {
                    return Ok(Self(number as $integer));
                }
                let min = <$integer>::MIN;
                let max = <$integer>::MAX;
                Err(Error::custom(format!("{number:?} is not a whole number from {min} to {max}")))
            }
        }

        impl From<Whole<$integer>> for $integer {
            fn from(whole: Whole<$integer>) -> Self {
                whole.0
            }
        }
    )*};
}

whole!(i16, u16, i32, u32);

impl<'de> Deserialize<'de> for Whole<u64> {
    /// An `f64` would drop the last digits of a large one.
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let number = serde_json::Number::deserialize(json)?;
        let whole = |float: &f64| *float as u64 as f64 == *float;
        let exact = number.as_u64().or(number.as_f64().filter(whole).map(|float| float as u64));
        let refusal = || format!("{number} is not a whole number from 0 to {}", u64::MAX);
        exact.map(Self).ok_or_else(|| Error::custom(refusal()))
    }
}

impl From<Whole<u32>> for usize {
    fn from(whole: Whole<u32>) -> Self {
        whole.0 as usize
    }
}

/// No file has use for a larger count.
impl From<usize> for Whole<u32> {
    fn from(count: usize) -> Self {
        Self(count.try_into().unwrap_or(u32::MAX))
    }
}

impl<T> From<T> for Whole<T> {
    fn from(integer: T) -> Self {
        Self(integer)
    }
}

/// A colour in hexadecimal.
#[derive(Clone, Copy, PartialEq)]
pub struct Hex(Color);

impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        String::deserialize(json)?.parse().map(Self).map_err(Error::custom)
    }
}

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        json.collect_str(&self.0)
    }
}

/// A list of exactly `N` numbers.
#[derive(Clone, Copy, PartialEq)]
pub struct Numbers<const N: usize>(pub [f32; N]);

impl<'de, const N: usize> Deserialize<'de> for Numbers<N> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        Strict(json).deserialize_seq(Self([0.0; N]))
    }
}

impl<'de, const N: usize> Visitor<'de> for Numbers<N> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a list of {N} numbers")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        for index in 0..N {
            let number = list.next_element()?;
            self.0[index] = number.ok_or_else(|| Error::invalid_length(index, &self))?;
        }
        match list.next_element::<IgnoredAny>()? {
            Some(_) => Err(Error::invalid_value(Unexpected::Other("a longer list"), &self)),
            None => Ok(self),
        }
    }
}

impl<const N: usize> Serialize for Numbers<N> {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        json.collect_seq(self.0)
    }
}

macro_rules! conversions {
    ($($key:ty, $value:ty: $read:expr, $write:expr;)*) => {$(
        impl From<$key> for $value {
            fn from(key: $key) -> Self {
                $read(key.0)
            }
        }

        impl From<$value> for $key {
            fn from(value: $value) -> Self {
                Self($write(value))
            }
        }
    )*};
}

conversions! {
    Hex, Color: Color::from, Color::from;
    Numbers<2>, Vec2: Vec2::from, Vec2::into;
    Numbers<3>, Vec3: Vec3::from, Vec3::into;
    Numbers<4>, [f32; 4]: From::from, From::from;
    Numbers<4>, Mat2: |columns| Mat2::from_cols_array(&columns), |matrix: Mat2| matrix.to_cols_array();
    Numbers<4>, Rect: Rect::from, corner_and_size;
}

/// With the shortest width and height that lead back to the far corner: in floats, 0.1 + 0.2 - 0.1
/// is not 0.2.
fn corner_and_size(Rect { min, max }: Rect) -> [f32; 4] {
    let length = |from: f32, to: f32| {
        let exact = f64::from(to) - f64::from(from);
        let scales = (0..10).map(|places| 10f64.powi(places));
        let mut rounded = scales.map(|scale| ((exact * scale).round() / scale) as f32);
        rounded.find(|length| from + length == to).unwrap_or(to - from)
    };
    [min.x, min.y, length(min.x, max.x), length(min.y, max.y)]
}
