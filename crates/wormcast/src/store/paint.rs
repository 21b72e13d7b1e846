//! One tile's paint.

use super::plane::{self, Cover, Plane};
use crate::bits::ones;
use crate::image::{CLEAR, Colour, over};

/// The colours of the painted pixels only, packed in reading order.
///
/// A fully transparent colour counts as no paint. A carve leaves paint alone, so some may lie on air. It does not show, and a fill wipes it.
#[derive(Clone)]
pub struct Paint {
    painted: Plane,
    colours: Vec<Colour>,
}

pub static NO_PAINT: Paint = Paint { painted: [0; 64], colours: Vec::new() };

impl Paint {
    #[cfg(feature = "save")]
    pub fn from_colours(colours: &[[Colour; 64]; 64]) -> Self {
        let painted = colours
            .each_ref()
            .map(|row| (0..64).fold(0, |word, x| word | u64::from(row[x][3] != 0) << x));
        Self {
            painted,
            colours: colours.as_flattened().iter().copied().filter(|c| c[3] != 0).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.colours.is_empty()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.colours.capacity() * size_of::<Colour>()
    }

    /// This with the covered pixels painted over. `row` gives the colours for a row, by column.
    #[inline(always)]
    pub fn with<R: Fn(usize) -> Colour>(&self, cover: &Cover, row: impl Fn(usize) -> R) -> Self {
        let mut painted = self.painted;
        cover.set(&mut painted);
        let mut colours = vec![CLEAR; plane::count(&painted) as usize];
        let before = plane::count(&self.painted[..cover.rows().start]) as usize;
        colours[..before].copy_from_slice(&self.colours[..before]);
        let (mut read, mut written) = (before, before);
        for y in cover.rows() {
            let (old, new) = (self.painted[y], cover.bits[y]);
            if new == 0 {
                let count = old.count_ones() as usize;
                colours[written..][..count].copy_from_slice(&self.colours[read..][..count]);
                (read, written) = (read + count, written + count);
                continue;
            }
            let colour = row(y);
            if old == 0 {
                for x in ones(new) {
                    colours[written] = colour(x);
                    written += 1;
                }
                continue;
            }
            for x in ones(old | new) {
                let was_painted = old >> x & 1 != 0;
                let under = if was_painted { self.colours[read] } else { CLEAR };
                colours[written] = if new >> x & 1 != 0 { over(colour(x), under) } else { under };
                read += usize::from(was_painted);
                written += 1;
            }
        }
        colours[written..].copy_from_slice(&self.colours[read..]);
        Self { painted, colours }
    }

    /// This with the covered pixels wiped.
    pub fn without(&self, cover: &Cover) -> Self {
        let mut painted = self.painted;
        cover.clear(&mut painted);
        let kept = self.rows_from(0).zip(painted).flat_map(|((word, colours), kept)| {
            ones(word)
                .zip(colours)
                .filter(move |(x, _)| kept >> x & 1 != 0)
                .map(|(_, &colour)| colour)
        });
        let colours = kept.collect();
        Self { painted, colours }
    }

    /// From row `first` down: which pixels are painted, and their colours.
    #[inline]
    pub fn rows_from(&self, first: usize) -> impl Iterator<Item = (u64, &[Colour])> {
        let mut rest = &self.colours[plane::count(&self.painted[..first]) as usize..];
        self.painted[first..].iter().map(move |&word| {
            let row;
            (row, rest) = rest.split_at(word.count_ones() as usize);
            (word, row)
        })
    }

    /// The painted pixels among `within`, in reading order.
    #[cfg(feature = "save")]
    pub fn pixels(&self, within: &Plane) -> impl Iterator<Item = ([usize; 2], Colour)> {
        self.rows_from(0).enumerate().flat_map(move |(y, (word, colours))| {
            let row = ones(word).zip(colours).map(move |(x, &colour)| ([x, y], colour));
            row.filter(move |([x, _], colour)| within[y] >> x & 1 != 0 && colour[3] != 0)
        })
    }

    /// A colour for every pixel: transparent where unpainted or outside `within`.
    #[cfg(feature = "save")]
    pub fn spread(&self, within: &Plane) -> [[Colour; 64]; 64] {
        let mut colours = [[CLEAR; 64]; 64];
        self.pixels(within).for_each(|([x, y], colour)| colours[y][x] = colour);
        colours
    }

    pub fn colour_at(&self, x: usize, y: usize) -> Option<Colour> {
        (self.painted[y] >> x & 1 != 0).then(|| {
            let to_the_left = (self.painted[y] & ((1 << x) - 1)).count_ones();
            self.colours[(plane::count(&self.painted[..y]) + to_the_left) as usize]
        })
    }

    /// The pixels among `within` whose paint differs.
    pub fn difference(&self, other: &Self, within: &Plane) -> Plane {
        let mut differing = plane::EMPTY;
        if std::ptr::eq(self, other) {
            return differing;
        }
        for (y, (a, b)) in self.rows_from(0).zip(other.rows_from(0)).enumerate() {
            if a != b {
                let at = |(word, colours): (u64, &[Colour]), x: usize| {
                    let index = (word >> x & 1 != 0).then(|| (word & ((1 << x) - 1)).count_ones());
                    index.map(|index| colours[index as usize]).filter(|colour| colour[3] != 0)
                };
                let recoloured = ones((a.0 | b.0) & within[y]).filter(|&x| at(a, x) != at(b, x));
                differing[y] = recoloured.fold(0, |word, x| word | 1 << x);
            }
        }
        differing
    }
}
