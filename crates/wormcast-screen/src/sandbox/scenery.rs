//! Drawing the sandbox's world, in each of its views.

use wormcast::{Lamp, Layer, LightMap, Rect, Terrain};
use wormcast_duel::rules::Sprite;

use super::camera::Camera;
use super::world::{FUSE_TICKS, World};
use crate::graphics::palette::{GOLD, QUADTREE, RED, ROUTE, TEXT, WORMS, faded};
use crate::graphics::{Canvas, Lens, TerrainView, sprites};

const FLASH_TICKS: u8 = 20;

/// In pixels of the map.
const TORCH_RADIUS: u32 = 150;

/// Smaller leaves, in pixels of the screen, would be all border.
const SMALLEST_LEAF: f32 = 4.0;

/// In pixels of the map.
const OUTLINE_TOLERANCE: f32 = 1.5;

/// From farther out than this, outlines are too many to see or to find in a frame.
const FARTHEST_OUTLINES: i32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    Art,
    Collision,
    Quadtree,
    Outline,
    Redraw,
    Light,
}

impl View {
    pub fn next(self) -> Self {
        [Self::Collision, Self::Quadtree, Self::Outline, Self::Redraw, Self::Light, Self::Art]
            [self as usize]
    }
}

#[derive(Default)]
pub struct Scenery {
    ground: TerrainView,
    light: LightMap,
    /// The quadtree's or the outlines' lines, and what they were drawn for.
    lines: Canvas,
    lines_of: Option<(Rect, View)>,
    /// The parts of the map just redrawn, with the ticks for which each will still show.
    flashes: Vec<(Rect, u8)>,
    /// The counters change only when the scene does, so that a still scene stays still.
    is_busy: bool,
    milliseconds: Option<f32>,
    /// How many of the quadtree's leaves are drawn, in its view.
    cells: Option<usize>,
    redrawn: u64,
}

impl Scenery {
    pub fn tick(&mut self) {
        self.flashes.retain_mut(|(_, left)| {
            *left -= 1;
            *left > 0
        });
    }

    pub fn note_work(&mut self, milliseconds: f32) {
        if std::mem::take(&mut self.is_busy) {
            self.milliseconds = Some(milliseconds);
        }
    }

    pub fn counters(&self) -> String {
        let time = self
            .milliseconds
            .map_or(String::new(), |milliseconds| format!("{milliseconds:.1} ms "));
        let cells = self.cells.map_or(String::new(), |cells| format!("{cells} cells  "));
        format!("{cells}{time}{:6} px redrawn", self.redrawn)
    }

    pub fn draw(&mut self, canvas: &mut Canvas, world: &World, camera: &Camera, view: View) {
        let lens = Lens { shrink: camera.shrink(), collision: view == View::Collision };
        let window = lens.project(camera.visible());
        let redrawn = self.ground.update(world.terrain(), window, lens);
        self.is_busy = !redrawn.is_empty()
            || world.effects.len() + world.ground.debris().len() > 0
            || world.worm.stride() != 0.0;
        if !redrawn.is_empty() {
            self.redrawn = redrawn.iter().map(|area| area.pixel_count()).sum();
            self.lines_of = None;
        }
        let corner = camera.to_screen([window.x, window.y].map(|v| v * lens.shrink));
        if camera.scale() == 1.0 {
            canvas.copy(self.ground.picture(), corner);
            canvas.within(canvas.bounds(), camera.origin(), |canvas| draw_movers(canvas, world));
        } else if lens.shrink == 1 {
            let mut scene = self.ground.picture().clone();
            scene.within(scene.bounds(), [window.x, window.y], |scene| draw_movers(scene, world));
            canvas.overlay(&scene, corner, camera.magnify());
        } else {
            canvas.copy(self.ground.picture(), corner);
            draw_markers(canvas, world, camera);
        }
        if view != View::Quadtree {
            self.cells = None;
            self.lines_of.take_if(|of| of.1 == View::Quadtree);
        }
        match view {
            View::Quadtree | View::Outline => {
                self.draw_lines(canvas, world.terrain(), camera, view)
            }
            View::Redraw => self.draw_flashes(canvas, &redrawn, camera),
            View::Light => self.draw_light(canvas, world, camera),
            View::Art | View::Collision => {}
        }
    }

    /// The worm carries a torch.
    fn draw_light(&mut self, canvas: &mut Canvas, world: &World, camera: &Camera) {
        self.light.update(world.terrain(), &[Lamp::new(world.worm.area().centre(), TORCH_RADIUS)]);
        let area = camera.area_to_screen(world.terrain().bounds()).intersection(canvas.bounds());
        for y in area.y..area.bottom() {
            for (x, colour) in (area.x..).zip(canvas.row_mut(area, y)) {
                let [x, y] = camera.to_map([x, y]);
                self.light.shade(Rect::new(x, y, 1, 1), colour);
            }
        }
    }

    fn draw_flashes(&mut self, canvas: &mut Canvas, redrawn: &[Rect], camera: &Camera) {
        let shrink = camera.shrink();
        let on_map = |area: &Rect| {
            Rect::new(
                area.x * shrink,
                area.y * shrink,
                area.width * shrink as u32,
                area.height * shrink as u32,
            )
        };
        self.flashes.extend(redrawn.iter().map(|area| (on_map(area), FLASH_TICKS)));
        for &(area, left) in &self.flashes {
            canvas.fill(camera.area_to_screen(area), faded(RED, left * 3));
            canvas.border(camera.area_to_screen(area), faded(GOLD, left * 10));
        }
    }

    fn draw_lines(&mut self, canvas: &mut Canvas, terrain: &Terrain, camera: &Camera, view: View) {
        let subject = Some((camera.area_to_screen(terrain.bounds()), view));
        if std::mem::replace(&mut self.lines_of, subject) != subject
            || self.lines.size() != canvas.size()
        {
            self.lines = Canvas::new(canvas.size());
            if view == View::Quadtree {
                let smallest = (SMALLEST_LEAF / camera.scale()).ceil() as u32;
                let mut cells = 0;
                for leaf in terrain.leaves(camera.visible(), smallest) {
                    self.lines.corner(camera.area_to_screen(leaf.area), QUADTREE);
                    cells += 1;
                }
                self.cells = Some(cells);
            } else {
                draw_outlines(&mut self.lines, terrain, camera);
            }
        }
        canvas.overlay(&self.lines, [0, 0], 1);
    }
}

fn draw_outlines(canvas: &mut Canvas, terrain: &Terrain, camera: &Camera) {
    if camera.shrink() > FARTHEST_OUTLINES {
        return canvas.caption("Zoom in to see outlines", canvas.bounds().shifted([0, 90]), TEXT);
    }
    for corners in terrain.outlines(camera.visible().grown(8), OUTLINE_TOLERANCE, Layer::Bodies) {
        let points = corners.iter().map(|&corner| camera.to_screen(corner));
        points
            .clone()
            .zip(points.clone().cycle().skip(1))
            .for_each(|(from, to)| canvas.line(from, to, ROUTE));
        for point in points {
            canvas.disc(point, 1.2, TEXT);
        }
    }
}

fn draw_movers(canvas: &mut Canvas, world: &World) {
    sprites::worm(canvas, &world.worm, world.facing, WORMS[0]);
    for (shell, age) in &world.grenades {
        sprites::shot(canvas, shell, Sprite::Ball, RED, *age, FUSE_TICKS);
    }
    if let Some(cast) = world.ground.cast() {
        draw_cast(canvas, cast);
    }
    world.ground.debris().for_each(|debris| canvas.plot(debris.pixel, debris.colour));
    world.effects.draw(canvas);
}

fn draw_cast(canvas: &mut Canvas, cast: &wormcast_scenes::World) {
    for (actor, shades) in cast.actors.iter().zip(WORMS[1..].iter().cycle()) {
        let points: Vec<_> = actor.rope.iter().flat_map(|rope| rope.points()).collect();
        points.windows(2).for_each(|leg| canvas.line(leg[0], leg[1], TEXT));
        let mut body = actor.body;
        // A worm's picture is nine pixels high, and stands where the body does.
        body.pixel[1] += body.area().height as i32 - 9;
        sprites::worm(canvas, &body, if body.stride() < 0.0 { -1.0 } else { 1.0 }, *shades);
    }
    for (shell, _) in &cast.shells {
        sprites::shot(canvas, shell, Sprite::Bullet, GOLD, 0, FUSE_TICKS);
    }
    let debris = cast.breaker.iter().flat_map(|breaker| breaker.debris());
    debris.for_each(|debris| canvas.plot(debris.pixel, debris.colour));
}

/// From far away, movers are dots.
fn draw_markers(canvas: &mut Canvas, world: &World, camera: &Camera) {
    canvas.disc(camera.to_screen(world.worm.pixel), 2.0, WORMS[0][1]);
    for (shell, _) in &world.grenades {
        canvas.disc(camera.to_screen(shell.pixel), 1.2, RED);
    }
}
