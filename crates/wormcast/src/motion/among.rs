//! Stepping a shell among the game's own targets, and predicting its path.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::clamps::{clamped_pixel, clamped_velocity};
use super::flight::{Bounce, Flight, Impact};
use super::obstacles::Obstacles;
use super::shell::Shell;
use super::target::{Hits, Pass, Target};
use crate::geometry::{Rect, Side};
use crate::maths::Vector;
use crate::terrain::Terrain;

impl Flight {
    /// Like [`step`](Self::step), but the shell also collides with `targets`, such as players'
    /// hitboxes. The whole path is tested, so a fast shell cannot tunnel through a target.
    /// [`Impact::target`] says which target was hit.
    ///
    /// The shell passes through any target that it overlaps at the start of the tick, such as its
    /// thrower.
    pub fn step_among(
        &self,
        terrain: &Terrain,
        shell: &mut Shell,
        targets: &[Rect],
    ) -> Option<Impact> {
        self.step_near(terrain, shell, targets.iter().map(|&area| area.into()), None)
    }

    /// Like [`step_among`](Self::step_among), with targets that may be discs, and may be pierced.
    ///
    /// ```
    /// use wormcast::{Flight, Shell, Target, Terrain};
    ///
    /// let worms = [[80, 50], [40, 52]].map(|centre| Target::disc(centre, 5).pierced());
    /// let mut bullet = Shell::new([0, 50], [100.0, 0.0]);
    /// let hits = Flight::default().step_among_targets(&Terrain::new(200, 100)?, &mut bullet, &worms);
    /// assert!(hits.passes.iter().map(|pass| pass.target).eq([1, 0]));
    /// # Ok::<(), wormcast::Error>(())
    /// ```
    pub fn step_among_targets(
        &self,
        terrain: &Terrain,
        shell: &mut Shell,
        targets: &[Target],
    ) -> Hits {
        let passes = RefCell::default();
        let impact = self.step_near(terrain, shell, targets.iter().copied(), Some(&passes));
        Hits { impact, passes: passes.into_inner() }
    }

    #[inline]
    fn step_near(
        &self,
        terrain: &Terrain,
        shell: &mut Shell,
        targets: impl Iterator<Item = Target>,
        passes: Option<&RefCell<Vec<Pass>>>,
    ) -> Option<Impact> {
        shell.pixel = clamped_pixel(shell.pixel);
        // A bounce never adds speed, so targets beyond this distance cannot be hit.
        let length = |vector| Vector::from(clamped_velocity(vector)).length();
        let lift = self.immersion(terrain, shell).map_or(0.0, |immersion| immersion.lift.abs());
        let way = length(shell.velocity) + length(self.acceleration) * (1.0 + lift);
        let reach =
            Rect::of_pixel(shell.pixel).grown((way as u32).saturating_add(shell.radius() + 3));
        let is_near = |(_, target): &(usize, Target)| {
            target.bounds().intersects(reach)
                && (target.is_pierced || target.touched(shell.pixel, shell.radius()).is_none())
        };
        let near: SmallVec<[_; 8]> = targets.enumerate().filter(is_near).collect();
        let obstacles = Obstacles { terrain, layer: self.layer, targets: &near, passes };
        obstacles.visit(shell);
        if let Some(passes) = passes {
            passes.borrow_mut().iter_mut().for_each(|pass| pass.began_inside = true);
        }
        self.step_in(&obstacles, shell)
    }

    /// Predicts a trajectory, for an aiming preview or a bot. Yields the shell's state and its
    /// impact, if any, after each future tick.
    ///
    /// The iterator ends when the shell stops, comes to rest, is buried, or leaves the map by any
    /// side but the top. That may never happen, so limit it with [`take`](Iterator::take), for
    /// example to the length of the fuse.
    pub fn path<'a>(
        &self,
        terrain: &'a Terrain,
        shell: Shell,
        targets: &'a [Rect],
    ) -> impl Iterator<Item = (Shell, Option<Impact>)> + use<'a> {
        let flight = *self;
        self.path_by(terrain, shell, move |shell| flight.step_among(terrain, shell, targets))
    }

    /// Like [`path`](Self::path), with targets that may be discs, and may be pierced.
    pub fn path_among_targets<'a>(
        &self,
        terrain: &'a Terrain,
        shell: Shell,
        targets: &'a [Target],
    ) -> impl Iterator<Item = (Shell, Option<Impact>)> + use<'a> {
        let flight = *self;
        self.path_by(terrain, shell, move |shell| {
            flight.step_among_targets(terrain, shell, targets).impact
        })
    }

    fn path_by<'a, F: Fn(&mut Shell) -> Option<Impact>>(
        &self,
        terrain: &'a Terrain,
        shell: Shell,
        step: F,
    ) -> impl Iterator<Item = (Shell, Option<Impact>)> + use<'a, F> {
        let flight = *self;
        let mut next = Some(shell);
        std::iter::from_fn(move || {
            let mut shell = next?;
            let impact = step(&mut shell);
            let has_ended = shell.at_rest()
                || impact.is_some_and(|impact| impact.inside || flight.bounce == Bounce::Stop)
                || shell.left_map(terrain).is_some_and(|side| side != Side::Top);
            next = (!has_ended).then_some(shell);
            Some((shell, impact))
        })
    }
}
