//! Random terrains and edits, applied to the library and to the model alike.

use proptest::prelude::*;
use wormcast::{
    Colour, Cut, Edit, Image, Look, Mask, Material, MaterialSpec, Rect, Replace, Shape, Sides,
    Stamp, Terrain,
};

use super::hash;
use super::model::{Model, Pixel, over};

pub const STEEL: Material = Material::custom(3).unwrap();
pub const MATERIALS: [Material; 8] = [
    Material::AIR,
    Material::DIRT,
    Material::ROCK,
    Material::LOOSE_DIRT,
    Material::BARRIER,
    Material::ICE,
    Material::BOUNCY,
    STEEL,
];

#[derive(Clone, Debug)]
pub struct World {
    pub size: [u32; 2],
    seed: u32,
    grain: i32,
    kinds: usize,
    art: bool,
    walls: [bool; 4],
}

pub fn worlds() -> impl Strategy<Value = World> {
    let size = prop_oneof![
        4 => [1..200u32, 1..150u32],
        1 => Just([128, 64]),
        2 => [500..700u32, 1..80u32],
        2 => [1..80u32, 500..700u32],
    ];
    let grain = prop::sample::select(vec![1, 3, 11, 40, 64, 300]);
    (size, any::<u32>(), grain, 2..=8usize, any::<bool>(), any::<[bool; 4]>()).prop_map(
        |(size, seed, grain, kinds, art, walls)| World { size, seed, grain, kinds, art, walls },
    )
}

fn speckle(seed: u32, x: i32, y: i32) -> Colour {
    let [r, g, b, _] = hash(seed, x, y).to_le_bytes();
    // An explosion image gives a meaning to off-whites and to tints of magenta.
    let b = b.min(g).min(239);
    match hash(seed + 1, x / 3, y / 2) % 6 {
        0 => [r, g, b, 0],
        1 => [255, 0, 255, 255],
        2 => [255; 4],
        3 => [r, g, b, 255],
        _ => [r, g, b, r ^ g],
    }
}

impl World {
    pub fn build(&self) -> (Terrain, Model) {
        let [width, height] = self.size;
        let material =
            |x: i32, y: i32| match hash(self.seed, x / self.grain, y / self.grain) as usize {
                roll if roll % 5 < 3 => Material::AIR,
                roll => MATERIALS[1 + roll / 5 % (self.kinds - 1)],
            };
        let mut terrain = Terrain::from_fn(width, height, material).unwrap();
        let mut steel = MaterialSpec::new("steel", Look::Colour([1, 2, 3, 200]));
        (steel.hardness, steel.friction, steel.stops_shots) =
            (80, 0.5, !self.seed.is_multiple_of(3));
        terrain.define(STEEL, steel);
        let [left, right, top, bottom] = self.walls;
        terrain.set_walls(Sides { left, right, top, bottom });
        let art = |seed: u32| {
            self.art.then(|| Image::from_fn(width, height, |x, y| speckle(seed, x, y)).unwrap())
        };
        terrain.set_art(art(1), art(5)).unwrap();
        let pixel = |[x, y]: [i32; 2]| Pixel {
            material: material(x, y),
            art: self.art.then(|| speckle(1, x, y)),
            back: self.art.then(|| speckle(5, x, y)),
            paint: [0; 4],
        };
        let model = Model {
            pixels: terrain.bounds().pixels().map(pixel).collect(),
            settings: terrain.clone(),
        };
        (terrain, model)
    }

    /// Brings most points near the map, and leaves the far-off ones far off.
    pub fn near(&self, point: [i32; 2]) -> [i32; 2] {
        [0, 1].map(|axis| match point[axis] {
            v @ 0..1000 => v * (self.size[axis] as i32 + 40) / 1000 - 20,
            v => v,
        })
    }
}

pub fn points() -> impl Strategy<Value = [i32; 2]> + Clone {
    let coordinate = || prop_oneof![30 => 0..1000, 1 => any::<i32>(), 1 => prop::sample::select(vec![i32::MIN, i32::MAX, -1])];
    [coordinate(), coordinate()]
}

#[derive(Clone, Debug)]
pub enum Figure {
    Rect([i32; 2], [u32; 2]),
    Circle([i32; 2], u32),
    Capsule([i32; 2], [i32; 2], u32),
    Polygon(Vec<[i32; 2]>),
    Mask([i32; 2], [u32; 2]),
}

#[derive(Clone, Debug)]
pub enum Action {
    Carve(Figure, u8),
    Fill(Figure, Material, Replace),
    Paint(Figure, Colour),
    Stamp([i32; 2], [u32; 2], u8),
    Place([i32; 2], [u32; 2], Material, Replace),
}

pub fn actions(most: usize) -> impl Strategy<Value = Vec<Action>> {
    let length = || prop_oneof![6 => 0..5u32, 12 => 0..40u32, 4 => 0..300u32, 1 => any::<u32>()];
    let size = || [1..140u32, 1..90u32];
    let figure = || {
        prop_oneof![
            (points(), [length(), length()]).prop_map(|(at, size)| Figure::Rect(at, size)),
            (points(), length()).prop_map(|(at, radius)| Figure::Circle(at, radius)),
            (points(), points(), 0..30u32).prop_map(|(a, b, radius)| Figure::Capsule(a, b, radius)),
            prop::collection::vec(points(), 0..7).prop_map(Figure::Polygon),
            (points(), size()).prop_map(|(at, size)| Figure::Mask(at, size)),
        ]
    };
    let strength = || prop::sample::select(vec![255, 255, 254, 80, 10, 5, 0]);
    let material = || prop::sample::select(MATERIALS.to_vec());
    let replace =
        || prop::sample::select(vec![Replace::Air, Replace::Destructible, Replace::Everything]);
    let action = prop_oneof![
        (figure(), strength()).prop_map(|(f, strength)| Action::Carve(f, strength)),
        (figure(), material(), replace()).prop_map(|(f, m, replace)| Action::Fill(f, m, replace)),
        (figure(), any::<Colour>()).prop_map(|(f, colour)| Action::Paint(f, colour)),
        (points(), size(), strength())
            .prop_map(|(at, size, strength)| Action::Stamp(at, size, strength)),
        (points(), size(), material(), replace())
            .prop_map(|(at, size, m, r)| Action::Place(at, size, m, r)),
    ];
    prop::collection::vec(action, 0..most)
}

fn speckle_at(at: [i128; 2], size: [u32; 2], pixel: [i32; 2]) -> Colour {
    let [x, y] = [0, 1].map(|axis| i128::from(pixel[axis]) - at[axis]);
    let inside = (0..size[0].into()).contains(&x) && (0..size[1].into()).contains(&y);
    if inside { speckle(9, x as i32, y as i32) } else { [0; 4] }
}

impl Figure {
    fn edit(&self, world: &World, edit: impl FnOnce(Shape) -> Edit) -> Edit {
        match self {
            &Self::Rect(at, [w, h]) => {
                edit(Rect::new(world.near(at)[0], world.near(at)[1], w, h).into())
            }
            &Self::Circle(at, radius) => edit(Shape::circle(world.near(at), radius)),
            &Self::Capsule(a, b, radius) => {
                edit(Shape::capsule(world.near(a), world.near(b), radius))
            }
            Self::Polygon(corners) => {
                edit(Shape::polygon(&corners.iter().map(|&p| world.near(p)).collect::<Vec<_>>()))
            }
            &Self::Mask(at, [w, h]) => edit(Shape::mask(
                &Mask::from_fn(w, h, |x, y| speckle(9, x, y)[3] != 0).unwrap(),
                world.near(at),
            )),
        }
    }

    fn contains(&self, world: &World, pixel: [i32; 2]) -> bool {
        let wide = |point: [i32; 2]| world.near(point).map(i128::from);
        let [x, y] = pixel.map(i128::from);
        let within = |[cx, cy]: [i128; 2], radius: u32| {
            (x - cx).pow(2) + (y - cy).pow(2) <= i128::from(radius).pow(2)
        };
        match self {
            &Self::Rect(at, [w, h]) => {
                (0..w.into()).contains(&(x - wide(at)[0]))
                    && (0..h.into()).contains(&(y - wide(at)[1]))
            }
            &Self::Circle(at, radius) => within(wide(at), radius),
            &Self::Capsule(a, b, radius) => {
                let (a, b) = (wide(a), wide(b));
                let (dx, dy) = (b[0] - a[0], b[1] - a[1]);
                let (along, across) =
                    ((x - a[0]) * dx + (y - a[1]) * dy, (x - a[0]) * dy - (y - a[1]) * dx);
                let length = dx * dx + dy * dy;
                let beside = along > 0
                    && along < length
                    && across.saturating_mul(across) <= i128::from(radius).pow(2) * length;
                within(a, radius) || within(b, radius) || beside
            }
            Self::Polygon(corners) => {
                let crosses = |i: &usize| {
                    let [a, b] =
                        [*i, (i + 1) % corners.len()].map(|i| wide(corners[i]).map(|v| 2 * v));
                    let (a, b) = if a[1] < b[1] { (a, b) } else { (b, a) };
                    let (x, y) = (2 * x + 1, 2 * y + 1);
                    a[1] < y && y < b[1] && (x - a[0]) * (b[1] - a[1]) >= (y - a[1]) * (b[0] - a[0])
                };
                (0..corners.len()).filter(crosses).count() % 2 == 1
            }
            &Self::Mask(at, size) => speckle_at(wide(at), size, pixel)[3] != 0,
        }
    }
}

/// What the model says that an action does to one pixel.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Effect {
    None,
    Carved,
    Filled,
    Painted,
}

impl Action {
    pub fn apply(&self, world: &World, terrain: &mut Terrain) -> Edit {
        let cut = |strength: u8| {
            let mut cut = Cut::default();
            (cut.strength, cut.debris) = (strength, true);
            cut
        };
        let image = |[w, h]: [u32; 2]| Image::from_fn(w, h, |x, y| speckle(9, x, y)).unwrap();
        match *self {
            Self::Carve(ref figure, strength) => {
                figure.edit(world, |shape| terrain.carve_with(shape, cut(strength)))
            }
            Self::Fill(ref figure, material, replace) => {
                figure.edit(world, |shape| terrain.fill(shape, material, replace))
            }
            Self::Paint(ref figure, colour) => {
                figure.edit(world, |shape| terrain.paint(shape, colour))
            }
            Self::Stamp(at, size, strength) => terrain.stamp_with(
                &Stamp::new(&image(size)).unwrap(),
                world.near(at),
                cut(strength),
            ),
            Self::Place(at, size, material, replace) => {
                terrain.place_image(&image(size), world.near(at), material, replace)
            }
        }
    }

    pub fn apply_to_pixel(
        &self,
        world: &World,
        settings: &Terrain,
        at: [i32; 2],
        pixel: &mut Pixel,
    ) -> Effect {
        let (spec, is_air) = (settings.spec(pixel.material), pixel.material == Material::AIR);
        let yields =
            |strength: u8| !is_air && !spec.is_indestructible() && spec.hardness <= strength;
        let may_fill = |replace: Replace| {
            is_air
                || replace == Replace::Everything
                || (replace == Replace::Destructible && yields(255))
        };
        let paint = |pixel: &mut Pixel, colour: Colour| {
            pixel.paint = over(colour, pixel.paint);
            Effect::Painted
        };
        let set = |pixel: &mut Pixel, material: Material, paint: Colour, effect: Effect| {
            *pixel = Pixel { material, paint, art: None, ..*pixel };
            effect
        };
        match *self {
            Self::Carve(ref figure, strength) if yields(strength) && figure.contains(world, at) => {
                set(pixel, Material::AIR, [0; 4], Effect::Carved)
            }
            Self::Fill(ref figure, material, replace)
                if may_fill(replace) && figure.contains(world, at) =>
            {
                set(pixel, material, [0; 4], Effect::Filled)
            }
            Self::Paint(ref figure, colour)
                if !is_air && colour[3] != 0 && figure.contains(world, at) =>
            {
                paint(pixel, colour)
            }
            Self::Stamp(centre, size, strength) if yields(strength) => {
                let corner = [0, 1]
                    .map(|axis| i128::from(world.near(centre)[axis]) - i128::from(size[axis] / 2));
                match speckle_at(corner, size, at) {
                    [_, _, _, 0] | [255, 0, 255, _] => Effect::None,
                    [255, 255, 255, _] => set(pixel, Material::AIR, [0; 4], Effect::Carved),
                    colour => paint(pixel, colour),
                }
            }
            Self::Place(corner, size, material, replace) if may_fill(replace) => {
                match speckle_at(world.near(corner).map(i128::from), size, at) {
                    [_, _, _, 0] => Effect::None,
                    colour => {
                        let behind = pixel.back.unwrap_or_default();
                        set(pixel, material, over(colour, behind), Effect::Filled);
                        pixel.art = Some([0; 4]);
                        Effect::Filled
                    }
                }
            }
            _ => Effect::None,
        }
    }
}

/// A world after some edits.
pub fn battered(world: &World, actions: &[Action]) -> (Terrain, Model) {
    let (mut terrain, mut model) = world.build();
    for action in actions {
        action.apply(world, &mut terrain);
        for (at, pixel) in terrain.bounds().pixels().zip(&mut model.pixels) {
            action.apply_to_pixel(world, &model.settings, at, pixel);
        }
    }
    (terrain, model)
}
