//! The map that is worked on, and the steps by which it came to be so.

use std::rc::Rc;

use wormcast::{Anchors, Body, Breaker, Cut, Debris, Edit, FallEvent, Stamp, Terrain};
use wormcast_scenes::Scene;

use super::history::History;
use super::origin::Origin;

#[derive(Clone)]
struct State {
    origin: Rc<Origin>,
    terrain: Terrain,
    breaker: Breaker,
    /// A scene that is playing on the terrain. Its world's own terrain is only a stand-in.
    scene: Option<(Scene, wormcast_scenes::World)>,
}

impl State {
    fn new(origin: Rc<Origin>, terrain: Terrain) -> Self {
        // Only the map's edges hold, so that a boulder falls with the dirt round it.
        let breaker = Breaker::new(&terrain).with_anchors(Anchors::default().with_materials([]));
        Self { origin, terrain, breaker, scene: None }
    }
}

pub struct Ground {
    now: State,
    history: History<State>,
    /// Whether the step under way has changed anything yet.
    is_in_step: bool,
    pieces_fall: bool,
    /// How often the user has changed the map, or gone back or on.
    pub edits: u64,
}

impl Ground {
    pub fn new(origin: Rc<Origin>, terrain: Terrain) -> Self {
        Self {
            now: State::new(origin, terrain),
            history: History::default(),
            is_in_step: false,
            pieces_fall: false,
            edits: 0,
        }
    }

    pub fn terrain(&self) -> &Terrain {
        &self.now.terrain
    }

    pub fn origin(&self) -> &Rc<Origin> {
        &self.now.origin
    }

    /// Puts another map in its place, as a step.
    pub fn replace(&mut self, origin: Rc<Origin>, terrain: Terrain) {
        self.history.record(std::mem::replace(&mut self.now, State::new(origin, terrain)));
        self.end_step();
    }

    /// Plays a scene on the map, which must be its `world`'s.
    pub fn play(&mut self, scene: Scene, world: wormcast_scenes::World) {
        self.now.scene = Some((scene, world));
    }

    /// Those who move in a scene that is playing.
    pub fn cast(&self) -> Option<&wormcast_scenes::World> {
        self.now.scene.as_ref().map(|scene| &scene.1)
    }

    /// Takes back the step under way, as if it had never begun.
    pub fn cancel_step(&mut self) {
        if std::mem::take(&mut self.is_in_step) {
            self.history.retract(&mut self.now);
            self.edits += 1;
        }
    }

    /// What is changed after this is undone apart from what was changed before.
    pub fn end_step(&mut self) {
        self.is_in_step = false;
    }

    /// Makes an edit, which is a step or part of one only if it changes something.
    pub fn edit<T>(&mut self, make: impl FnOnce(&mut Terrain) -> T) -> T {
        self.change(|state| make(&mut state.terrain))
    }

    /// While pieces fall, a blast throws some of what it removes, which lands again.
    pub fn blast(&mut self, stamp: &Stamp, at: [i32; 2], cut: Cut) -> Edit {
        match self.pieces_fall {
            true => self.change(|state| state.breaker.blast(&mut state.terrain, stamp, at, cut)),
            false => self.edit(|terrain| terrain.stamp_with(stamp, at, cut)),
        }
    }

    pub fn debris(&self) -> impl ExactSizeIterator<Item = Debris> {
        self.now.breaker.debris()
    }

    fn change<T>(&mut self, make: impl FnOnce(&mut State) -> T) -> T {
        let before = self.now.clone();
        let edit = make(&mut self.now);
        if self.now.terrain != before.terrain {
            if !std::mem::replace(&mut self.is_in_step, true) {
                self.history.record(before);
            }
            self.edits += 1;
        }
        edit
    }

    pub fn pieces_fall(&self) -> bool {
        self.pieces_fall
    }

    /// Turning it on also drops, as a step, all that has come loose since the map was opened.
    pub fn toggle_falling(&mut self) {
        self.pieces_fall ^= true;
        if !self.pieces_fall || !self.now.breaker.at_rest() {
            return;
        }
        let before = self.now.clone();
        self.now.breaker.step(&mut self.now.terrain, []);
        if !self.now.breaker.at_rest() {
            self.history.record(before);
            self.edits += 1;
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.edits += u64::from(self.can_undo());
        self.history.undo(&mut self.now);
        self.end_step();
    }

    pub fn redo(&mut self) {
        self.edits += u64::from(self.can_redo());
        self.history.redo(&mut self.now);
        self.end_step();
    }

    /// Moves sand, water and loose pieces, which carry and push the `worm`. Returns whether a piece has
    /// hit the ground.
    pub fn tick(&mut self, worm: &mut Body) -> bool {
        let State { terrain, breaker, scene, .. } = &mut self.now;
        // Its own breaker must have landed all that it holds.
        scene.take_if(|(scene, world)| {
            world.tick >= scene.ticks && world.breaker.as_ref().is_none_or(Breaker::at_rest)
        });
        if let Some((scene, world)) = scene {
            std::mem::swap(terrain, &mut world.terrain);
            scene.step(world);
            std::mem::swap(terrain, &mut world.terrain);
            return false;
        }
        terrain.flow_among(&[worm.area()]);
        let is_due = self.pieces_fall || !breaker.at_rest();
        let is_impact = |event: &FallEvent| matches!(event, FallEvent::Impact { .. });
        is_due && breaker.step(terrain, [worm]).iter().any(is_impact)
    }
}
