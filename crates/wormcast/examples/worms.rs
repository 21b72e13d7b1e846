//! A Worms-like match between eight bots: `worms [MAP [OUT.png]]`. The output image shows every
//! move.

use std::f32::consts::PI;

use wormcast::maths::{distance, sin_cos};
use wormcast::*;

const SIZE: [u32; 2] = [5, 9];
const FUSE: usize = 150;
const BLAST: f32 = 36.0;

struct Worm {
    body: Body,
    health: f32,
}

struct Match {
    land: Terrain,
    worms: Vec<Worm>,
    walker: Walker,
    /// The positions that worms and grenades have passed through, for the output image.
    trails: Vec<([i32; 2], Colour)>,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let land = args.next().map_or(Terrain::generate(700, 400, Style::Caves, 5), Terrain::open)?;
    let walker =
        Walker::default().with_max_slope(2.0).with_bounce(Bounce::Normal).with_restitution(0.4);
    let places: Vec<_> =
        walker.with_max_slope(0.5).standing_places(&land, land.bounds(), SIZE, 9).collect();
    let spread = (0..8).filter_map(|i| places.get((2 * i + 1) * places.len() / 16));
    let worms = spread.map(|&place| Worm { body: Body::new(place, SIZE), health: 100.0 }).collect();
    let mut game = Match { land, worms, walker, trails: Vec::new() };

    for turn in 0..64 {
        let me = turn % 8;
        let Some(enemy) = game.nearest_enemy(me) else { continue };
        let wind = sin_cos(turn as f32).0 * 0.02;
        let flight = Flight::default()
            .with_acceleration([wind, 0.1])
            .with_friction(0.5)
            .with_layer(Layer::Bodies);
        let deed = match game.aim(me, enemy, &flight) {
            Some(grenade) => game.throw(grenade, &flight),
            None if turn % 5 == 0 => game.lay_girder(me, enemy)?,
            None => game.swing(me, enemy).unwrap_or_else(|| game.approach(me, enemy)),
        };
        game.settle();
        println!("Turn {turn}: worm {me} {deed}");
    }
    let left = |team: usize| {
        game.worms.iter().skip(team).step_by(2).filter(|worm| worm.health > 0.0).count()
    };
    println!("The teams end with {} and {} worms", left(0), left(1));
    args.next().map_or(Ok(()), |path| game.save_picture(&path))
}

impl Match {
    fn centre(&self, worm: usize) -> [i32; 2] {
        self.worms[worm].body.area().centre()
    }

    fn nearest_enemy(&self, me: usize) -> Option<usize> {
        self.worms.get(me).filter(|worm| worm.health > 0.0)?;
        let enemies =
            (0..self.worms.len()).filter(|&i| i % 2 != me % 2 && self.worms[i].health > 0.0);
        enemies.min_by_key(|&i| distance(self.centre(me), self.centre(i)) as u32)
    }

    fn boxes(&self) -> Vec<Rect> {
        self.worms.iter().filter(|worm| worm.health > 0.0).map(|worm| worm.body.area()).collect()
    }

    /// Chooses the best throw. A `Flight` is deterministic, so a bot can simulate every throw,
    /// including wind and bounces.
    fn aim(&self, me: usize, enemy: usize, flight: &Flight) -> Option<Shell> {
        let boxes = self.boxes();
        let throws = (0..48 * 6).filter_map(|i| {
            let (sin, cos) = sin_cos((i / 6) as f32 * PI / 24.0);
            let power = (1 + i % 6) as f32;
            let mut grenade =
                Shell::new(self.centre(me), [cos * power, sin * power]).with_radius(2);
            grenade.move_free(&self.land, 4, flight.layer);
            let (end, _) = flight.path(&self.land, grenade, &boxes).take(FUSE).last()?;
            let miss = distance(end.pixel, self.centre(enemy));
            (miss < BLAST / 2.0 && distance(end.pixel, self.centre(me)) > miss + 8.0)
                .then_some((grenade, miss))
        });
        throws.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(grenade, _)| grenade)
    }

    fn throw(&mut self, mut grenade: Shell, flight: &Flight) -> String {
        let boxes = self.boxes();
        let mut knocks = 0;
        for _ in 0..FUSE {
            let impact = flight.step_among(&self.land, &mut grenade, &boxes);
            knocks +=
                impact.filter(|impact| impact.target.is_some()).map_or(0, |impact| impact.bounces);
            self.trails.push((grenade.pixel, [255, 230, 60, 255]));
        }
        let at = grenade.pixel;
        self.land.stamp_shadowed(&Stamp::crater(14), at, Cut::default());
        let mut dealt = 0.0;
        for worm in self.worms.iter_mut().filter(|worm| worm.health > 0.0) {
            let [x, y] = worm.body.area().centre();
            let apart = distance(at, [x, y]).max(1.0);
            let force = (1.0 - apart / BLAST).max(0.0)
                * self.land.exposure(at, worm.body.area(), Layer::Shots);
            worm.body.push([(x - at[0]) as f32 / apart * force * 3.0, -force * 2.5]);
            worm.health -= force * 60.0;
            dealt += force * 60.0;
        }
        format!("throws a grenade, which bounces off worms {knocks} times and deals {dealt:.0}")
    }

    fn heading(&self, me: usize, enemy: usize) -> f32 {
        if self.centre(enemy)[0] < self.centre(me)[0] { -1.0 } else { 1.0 }
    }

    fn lay_girder(&mut self, me: usize, enemy: usize) -> Result<String, Error> {
        let heading = self.heading(me, enemy);
        let girder = Image::from_fn(50, 3, |x, _| [150 + x as u8 % 5 * 20, 70, 50, 255])?;
        let ramp = girder.posed(Pose::turned(-0.4 * heading))?;
        let [x, y] = self.centre(me);
        let corner =
            [x + heading as i32 * 32 - ramp.width() as i32 / 2, y + 7 - ramp.height() as i32];
        let edit = self.land.place_image(&ramp, corner, Material::DIRT, Replace::Air);
        Ok(format!("lays a girder of {} pixels", edit.added()))
    }

    /// Swings toward the enemy, if the rope hits ground and a simulated swing gets nearer.
    fn swing(&mut self, me: usize, enemy: usize) -> Option<String> {
        let heading = self.heading(me, enemy);
        let [x, y] = self.centre(me);
        let hit =
            self.land.cast_ray([x, y], [x + heading as i32 * 150, y - 150], Layer::Bodies).hit()?;
        let mut body = self.worms[me].body;
        let mut rope = Rope::new(hit, &body);
        let mut trail = Vec::new();
        for _ in 0..70 {
            rope.wind(0.5);
            rope.step(&self.land, &self.walker, &mut body, heading * 0.03);
            trail.push((body.area().centre(), [80, 220, 255, 255]));
        }
        let gain = distance([x, y], self.centre(enemy)) - distance(body.pixel, self.centre(enemy));
        (gain > 30.0).then(|| {
            self.worms[me].body = body;
            self.trails.extend(trail);
            format!("swings {gain:.0} pixels nearer")
        })
    }

    fn approach(&mut self, me: usize, enemy: usize) -> String {
        let router = Router::default().with_walker(self.walker).with_dig_cost(0.02).with_reach(12);
        let mut follower = Follower::new(self.worms[enemy].body.pixel);
        for _ in 0..400 {
            let input = follower.input(&router, &self.land, &self.worms[me].body);
            router.apply(&mut self.land, &mut self.worms[me].body, input);
            self.trails.push((self.centre(me), [255; 4]));
        }
        format!("heads for worm {enemy}: {:?}", follower.progress())
    }

    /// Lets all worms come to rest. A worm that a girder buried is freed, and a worm that leaves
    /// the map dies.
    fn settle(&mut self) {
        for worm in self.worms.iter_mut().filter(|worm| worm.health > 0.0) {
            worm.body.pixel = self
                .land
                .nearest_free(worm.body.area(), 30, Layer::Bodies)
                .unwrap_or(worm.body.pixel);
            for _ in 0..300 {
                self.walker.step(&self.land, &mut worm.body, 0.0);
                self.trails.push((worm.body.area().centre(), [255, 120, 200, 255]));
            }
            if worm.body.left_map(&self.land).is_some() {
                worm.health = 0.0;
            }
        }
    }

    fn save_picture(mut self, path: &str) -> Result<(), Box<dyn std::error::Error>> {
        let dots = self.trails.iter().map(|&([x, y], colour)| (Rect::new(x, y, 1, 1), colour));
        let worms = self.worms.iter().zip([[60, 255, 60, 255], [255, 40, 40, 255]].iter().cycle());
        let alive = worms
            .filter(|(worm, _)| worm.health > 0.0)
            .map(|(worm, &colour)| (worm.body.area(), colour));
        for (area, colour) in dots.chain(alive) {
            self.land.fill(area, Material::DIRT, Replace::Everything);
            self.land.paint(area, colour);
        }
        let mut rgba = Vec::new();
        let Rect { width, height, .. } = self.land.write_rgba(self.land.bounds(), &mut rgba);
        Ok(image::save_buffer(path, &rgba, width, height, image::ColorType::Rgba8)?)
    }
}
