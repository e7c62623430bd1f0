//! The cards, the board, and how the rival thinks. It knows no nodes.

pub const HAND: usize = 5;
pub const CELLS: usize = 9;

/// A kind of card.
#[derive(Debug)]
pub struct Totem {
    pub name: &'static str,
    pub sign: &'static str,
    /// Top, right, bottom and left. They add up to the same on every card.
    pub sides: [u8; 4],
}

macro_rules! totems {
    ($($name:literal $sign:literal $sides:expr,)*) => {
        pub const TOTEMS: &[Totem] = &[$(Totem { name: $name, sign: $sign, sides: $sides },)*];
    };
}

totems! {
    "Wolf" "🐺" [7, 6, 3, 4],
    "Bear" "🐻" [5, 5, 5, 5],
    "Tiger" "🐯" [8, 3, 2, 7],
    "Turtle" "🐢" [2, 4, 9, 5],
    "Octopus" "🐙" [4, 7, 6, 3],
    "Snake" "🐍" [1, 9, 2, 8],
    "Whale" "🐳" [3, 3, 7, 7],
    "Dragon" "🐲" [9, 7, 2, 2],
    "Frog" "🐸" [6, 2, 8, 4],
    "Rabbit" "🐰" [7, 3, 7, 3],
    "Boar" "🐗" [2, 8, 7, 3],
    "Ram" "🐏" [9, 2, 3, 6],
    "Bee" "🐝" [4, 6, 4, 6],
    "Snail" "🐌" [1, 3, 8, 8],
    "Horse" "🐴" [6, 8, 4, 2],
    "Penguin" "🐧" [5, 2, 5, 8],
    "Monkey" "🐵" [6, 5, 3, 6],
    "Elephant" "🐘" [3, 6, 6, 5],
    "Dolphin" "🐬" [4, 9, 4, 3],
    "Cat" "🐱" [5, 3, 3, 9],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Player,
    Rival,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Player { Self::Rival } else { Self::Player }
    }
}

/// Each cell's totem and its owner, in rows from the top left.
#[derive(Clone, Copy, Default)]
pub struct Board(pub [Option<(usize, Side)>; CELLS]);

impl Board {
    pub fn free_cells(self) -> impl Iterator<Item = usize> {
        (0..CELLS).filter(move |cell| self.0[*cell].is_none())
    }

    pub fn count(&self, side: Side) -> usize {
        self.0.iter().flatten().filter(|(_, owner)| *owner == side).count()
    }

    /// Returns the cells that it captures: those of the other side with a lower number facing it.
    pub fn play(&mut self, cell: usize, totem: usize, side: Side) -> Vec<usize> {
        self.0[cell] = Some((totem, side));
        let neighbours = [
            cell.checked_sub(3),
            (cell % 3 < 2).then_some(cell + 1),
            (cell < 6).then_some(cell + 3),
            (!cell.is_multiple_of(3)).then(|| cell - 1),
        ];
        let capture = |(edge, neighbour): (usize, Option<usize>)| {
            let (other, owner) = self.0[neighbour?].as_mut().filter(|(_, owner)| *owner != side)?;
            let wins = TOTEMS[totem].sides[edge] > TOTEMS[*other].sides[(edge + 2) % 4];
            wins.then(|| *owner = side).and(neighbour)
        };
        neighbours.into_iter().enumerate().filter_map(capture).collect()
    }

    /// The card of the first hand, by its place there, and the cell that do best `depth` moves ahead.
    pub fn best_move(
        self,
        side: Side,
        [own, other]: [&[usize]; 2],
        depth: usize,
        random: &mut fastrand::Rng,
    ) -> Option<(f32, usize, usize)> {
        let moves = self.free_cells().flat_map(|cell| (0..own.len()).map(move |card| (card, cell)));
        let judge = |(card, cell): (usize, usize)| {
            let (mut board, mut rest) = (self, own.to_vec());
            let captured = board.play(cell, rest.remove(card), side).len();
            let reply = (depth > 1)
                .then(|| board.best_move(side.other(), [other, &rest], depth - 1, random));
            let gain = if depth > 0 { captured as f32 } else { 0.0 };
            (gain - reply.flatten().map_or(0.0, |reply| reply.0) + random.f32() / 10.0, card, cell)
        };
        moves.map(judge).max_by(|a, b| a.0.total_cmp(&b.0))
    }
}
