//! The obstacles that a shell can hit: the terrain, and the caller's targets.

use std::cell::RefCell;

use super::shell::Shell;
use super::target::{Pass, Target};
use crate::geometry::bits::{ones, span};
use crate::material::{Layer, Material};
use crate::picture::mask::Mask;
use crate::terrain::Terrain;

#[derive(Clone, Copy)]
pub struct Obstacles<'a> {
    pub terrain: &'a Terrain,
    pub layer: Layer,
    /// The nearby targets, each with its index in the caller's list.
    pub targets: &'a [(usize, Target)],
    /// Where passes through the pierced ones are noted.
    pub passes: Option<&'a RefCell<Vec<Pass>>>,
}

/// The pixel or target that a shell would hit.
pub struct Touch {
    pub pixel: [i32; 2],
    /// The pixel's material, or air for a target.
    pub material: Material,
    pub target: Option<usize>,
    /// The unit normal of a round target.
    pub normal: Option<[f32; 2]>,
}

#[inline(always)]
fn moved(shell: &Shell, by: [i32; 2]) -> [i32; 2] {
    [shell.pixel[0] + by[0], shell.pixel[1] + by[1]]
}

impl<'a> Obstacles<'a> {
    #[inline(always)]
    pub fn ground(terrain: &'a Terrain, layer: Layer) -> Self {
        Self { terrain, layer, targets: &[], passes: None }
    }

    /// Call this for each pixel that the shell enters.
    #[inline(always)]
    pub fn visit(&self, shell: &Shell) {
        if let Some(passes) = self.passes {
            self.note_passes(shell, &mut passes.borrow_mut());
        }
    }

    fn note_passes(&self, shell: &Shell, passes: &mut Vec<Pass>) {
        let pixel = shell.pixel;
        let is_entered =
            |target: &Target| target.is_pierced && target.touched(pixel, shell.radius()).is_some();
        for &(index, target) in self.targets.iter().filter(|(_, target)| is_entered(target)) {
            match passes.iter_mut().find(|pass| pass.target == index) {
                Some(pass) if target.remoteness(pixel) < target.remoteness(pass.pixel) => {
                    pass.pixel = pixel
                }
                Some(_) => {}
                None => passes.push(Pass { target: index, pixel, began_inside: false }),
            }
        }
    }

    /// Returns whether the shell would overlap an obstacle after moving by `by`.
    #[inline(always)]
    pub fn blocks(&self, shell: &Shell, by: [i32; 2]) -> bool {
        let centre = moved(shell, by);
        let is_grounded = match shell.radius() {
            0 => self.terrain.is_solid(centre, self.layer),
            radius => self.terrain.overlaps_mask(
                Mask::disc(radius),
                centre.map(|v| v - radius as i32),
                self.layer,
            ),
        };
        is_grounded
            || (!self.targets.is_empty() && self.target_at(centre, shell.radius()).is_some())
    }

    #[inline(always)]
    pub fn is_open_air(&self, from: [i32; 2], to: [i32; 2]) -> bool {
        self.targets.is_empty() && self.terrain.store.is_open_air(from, to, self.layer)
    }

    fn target_at(&self, centre: [i32; 2], radius: u32) -> Option<Touch> {
        self.targets.iter().filter(|(_, target)| !target.is_pierced).find_map(|(index, target)| {
            let (pixel, normal) = (target.touched(centre, radius)?, target.normal(centre));
            Some(Touch { pixel, material: Material::AIR, target: Some(*index), normal })
        })
    }

    /// Returns the obstacle that blocks a move by `by`. A target takes priority over the ground.
    pub fn touch(&self, shell: &Shell, by: [i32; 2]) -> Touch {
        let centre = moved(shell, by);
        self.target_at(centre, shell.radius()).unwrap_or_else(|| {
            let pixel = self.nearest_solid(centre, shell.radius() as i32);
            Touch { pixel, material: self.terrain.material_at(pixel), target: None, normal: None }
        })
    }

    /// Returns the solid pixel nearest to `centre`. Ties are broken by material first, so that a
    /// mirrored shell hits the same material.
    fn nearest_solid(&self, centre: [i32; 2], radius: i32) -> [i32; 2] {
        if radius == 0 {
            return centre;
        }
        // The squared distance, and the material.
        let mut best = (radius * radius + 1, Material::AIR);
        let mut nearest = centre;
        for dy in -radius..=radius {
            let half = (best.0 - dy * dy).max(0).isqrt();
            for left in (-half..=half).step_by(64) {
                let row = self.terrain.solid_row([centre[0] + left, centre[1] + dy], self.layer);
                for dx in ones(row & span(0, (half - left).min(63) as u32)).map(|x| left + x as i32)
                {
                    let pixel = [centre[0] + dx, centre[1] + dy];
                    let rank = (dx * dx + dy * dy, self.terrain.material_at(pixel));
                    if rank < best {
                        best = rank;
                        nearest = pixel;
                    }
                }
            }
        }
        nearest
    }
}
