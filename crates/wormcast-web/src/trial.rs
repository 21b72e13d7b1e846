//! A rollback and the shared scenes for a script to time, in the very module that players run.

use wasm_bindgen::prelude::*;
use wormcast::{Fluid, Material, Rect, Watcher};
use wormcast_duel::{Bot, Duel, Input, Mode, Rules, Strength};
use wormcast_scenes::{SCENES, Scene, World};
use wormcast_session::{Map, MatchSpec};

const TICKS: usize = 8;

/// A fire is lit over a worm once in this many ticks.
const FIRE_TICKS: u32 = 240;

const SCENE_SIZE: [u32; 2] = [4096, 2048];

/// Eight bots fight for a zone among lakes, with fire and with ground that falls.
#[wasm_bindgen]
pub struct Trial {
    bots: Vec<Bot>,
    /// Before and after the last few ticks, and their inputs.
    snapshot: Duel,
    duel: Duel,
    inputs: Vec<Vec<Input>>,
}

#[wasm_bindgen]
impl Trial {
    /// At its first tick.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Result<Self, JsError> {
        let mut spec = MatchSpec::of_bots(
            Map::Generated(wormcast::Style::Lakes),
            Rules::standard(),
            8,
            seed.into(),
        );
        spec.terms.mode = Mode::Zone;
        spec.terms.ground_falls = true;
        let duel = spec.start()?;
        let bots = (0..8).map(|me| Bot::new(me, Strength::Hard, seed.into())).collect();
        Ok(Self { bots, snapshot: duel.clone(), duel, inputs: Vec::new() })
    }

    /// Plays eight ticks, and gives the number of shots in the air.
    pub fn play(&mut self) -> usize {
        if self.duel.state.tick.is_multiple_of(FIRE_TICKS) {
            self.light_fire();
        }
        self.snapshot = self.duel.clone();
        self.inputs.clear();
        for _ in 0..TICKS {
            let inputs: Vec<_> = self.bots.iter_mut().map(|bot| bot.input(&self.duel)).collect();
            self.duel.step(&inputs);
            self.inputs.push(inputs);
        }
        self.duel.state.shots.len()
    }

    /// Burning oil runs down over a heap of planks.
    fn light_fire(&mut self) {
        let Duel { state, terrain, .. } = &mut self.duel;
        let [x, y] = state.worms[(state.tick / FIRE_TICKS) as usize % state.worms.len()].centre();
        terrain.add(Rect::new(x - 40, y - 30, 80, 12), Material::WOOD);
        terrain.add(Rect::new(x - 30, y - 45, 60, 15), Fluid::OIL);
        terrain.ignite(Rect::new(x - 40, y - 45, 80, 30));
    }

    /// Plays them again from the snapshot, keeping one of each tick, as a session does.
    pub fn replay(&mut self) {
        let mut states = vec![self.snapshot.clone()];
        for inputs in &self.inputs {
            let mut duel = states[states.len() - 1].clone();
            duel.step(inputs);
            states.push(duel);
        }
        self.duel = states.swap_remove(self.inputs.len());
    }
}

/// One of the shared scenes, as the benchmark plays it.
#[wasm_bindgen]
pub struct SceneTrial {
    scene: Scene,
    world: World,
    screen: Watcher,
    rgba: Vec<u8>,
}

#[wasm_bindgen]
impl SceneTrial {
    /// Returns the scene with this index, if there is one.
    pub fn start(index: usize) -> Option<Self> {
        let scene = *SCENES.get(index)?;
        let mut world = scene.start(SCENE_SIZE);
        // The first tick and the first frame look at the whole map, which is part of loading it.
        scene.step(&mut world);
        let (mut screen, mut rgba) = (Watcher::new(), Vec::new());
        screen
            .changes(&world.terrain)
            .iter()
            .for_each(|&area| _ = world.terrain.write_rgba(area, &mut rgba));
        Some(Self { scene, world, screen, rgba })
    }

    /// Returns the scene's name.
    pub fn name(&self) -> String {
        self.scene.name.into()
    }

    /// Plays and draws one tick. Returns whether there are more.
    pub fn step(&mut self) -> bool {
        self.scene.step(&mut self.world);
        self.world.draw_changes(&mut self.screen, &mut self.rgba);
        self.world.tick < self.scene.ticks
    }
}
