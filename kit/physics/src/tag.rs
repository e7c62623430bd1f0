//! What each of rapier's colliders remembers of where it came from.

use rapier2d::geometry::Collider;

/// A place in the world's list of members.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MemberSlot(pub u32);

impl MemberSlot {
    /// Zero is left for what a game adds to rapier itself.
    pub fn to_user_data(self) -> u128 {
        u128::from(self.0) + 1
    }

    #[inline]
    pub fn from_user_data(data: u128) -> Option<Self> {
        (data as u32).checked_sub(1).map(Self)
    }
}

/// How a shape meets others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Solidity {
    Solid,
    OneWay,
    Sensor,
}

impl Solidity {
    pub const ALL: [Self; 3] = [Self::Solid, Self::OneWay, Self::Sensor];

    pub fn of(sensor: bool, one_way: bool) -> Self {
        match (sensor, one_way) {
            (true, _) => Self::Sensor,
            (false, true) => Self::OneWay,
            (false, false) => Self::Solid,
        }
    }

    /// Of a shape that is both.
    pub fn and(self, other: Self) -> Self {
        let is = |which| self == which || other == which;
        Self::of(is(Self::Sensor), is(Self::OneWay))
    }
}

/// Tiles and polylines are in the world twice: an outline has no seams, and only a filled shape has an inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Both of the others.
    Whole,
    /// What bodies meet.
    Outline,
    /// What queries find.
    Filling,
}

/// The user data of one of rapier's colliders, and its groups, which rapier has none of for a filling.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tag {
    pub member: MemberSlot,
    pub role: Role,
    pub is_one_way: bool,
    pub groups: u32,
    pub collides_with: u32,
}

impl Tag {
    pub fn to_user_data(self) -> u128 {
        self.member.to_user_data()
            | (self.role as u128) << 32
            | u128::from(self.is_one_way) << 34
            | u128::from(self.groups) << 64
            | u128::from(self.collides_with) << 96
    }

    /// `None` for one that a game added to rapier itself.
    pub fn of(collider: &Collider) -> Option<Self> {
        let data = collider.user_data;
        let role = match data >> 32 & 3 {
            0 => Role::Whole,
            1 => Role::Outline,
            _ => Role::Filling,
        };
        Some(Self {
            member: MemberSlot::from_user_data(data)?,
            role,
            is_one_way: data >> 34 & 1 == 1,
            groups: (data >> 64) as u32,
            collides_with: (data >> 96) as u32,
        })
    }

    pub fn meets(self, other: Self) -> bool {
        self.groups & other.collides_with != 0 && other.groups & self.collides_with != 0
    }
}
