//! Sliding a roped body past the bumps and overhangs that it is pulled against.

use super::body::Body;
use super::footing::Footing;
use super::walker::Walker;
use crate::geometry::{Rect, Side};
use crate::terrain::Terrain;

/// If the pull toward `pivot` is blocked, moves `body` by a pixel or two after its rope, whose first
/// pixel outside the body is `exit`. Returns whether it moved.
///
/// The body steps aside toward the rope, so it passes on the side of the obstacle that the rope does.
pub fn slide(
    terrain: &Terrain,
    walker: &Walker,
    body: &mut Body,
    pivot: [i32; 2],
    exit: [i32; 2],
) -> bool {
    let area = body.area();
    let is_open = |area, side| walker.free_distance(terrain, area, side, 1) > 0;
    let sides = [Side::Left, Side::Right, Side::Top, Side::Bottom];
    let Some(forward) = sides.into_iter().find(|&side| area.beside(side, 1).contains(exit)) else {
        return false;
    };
    let mut moved = area;
    if is_open(area, forward) {
        let centre = area.centre();
        let axis = usize::from(pivot[0].abs_diff(centre[0]) <= pivot[1].abs_diff(centre[1]));
        if is_open(area, Side::leading(axis, pivot[axis] > centre[axis])) {
            return false;
        }
    } else {
        let across = usize::from(forward.outward()[1] == 0);
        let has_obstacle = |is_positive| {
            let beside_rope = Rect::of_pixel(exit)
                .beside(Side::leading(across, is_positive), area.width.max(area.height));
            walker.is_blocked(terrain, beside_rope.intersection(area.beside(forward, 1)))
        };
        let aside = Side::leading(across, has_obstacle(false));
        if has_obstacle(false) == has_obstacle(true) || !is_open(area, aside) {
            return false;
        }
        moved = area.advanced(aside, 1);
    }
    // Entering the opening at once leaves the pull no time to undo the step aside.
    moved = moved.advanced(forward, is_open(moved, forward).into());
    body.pixel = [moved.x, moved.y];
    (body.velocity, body.offset, body.stride) = ([0.0; 2], [0.0; 2], 0.0);
    body.footing = Footing::Air;
    true
}
