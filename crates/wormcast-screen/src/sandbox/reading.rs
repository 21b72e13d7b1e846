//! Reading the opened file again, in the way that the user chooses.

use wormcast::{Loaded, Loader, Rule};

use super::camera::Fit;
use super::controls::Drawer;
use super::edits::Edits;
use super::journal::Journal;
use super::origin::{Origin, Source};
use super::scenery::View;
use super::state::Sandbox;
use crate::host::Wish;
use crate::kept::Snapshot;

/// Each with a button's label, and what it means.
pub const RULES: [(Rule, &str, &str); 6] = [
    (Rule::Alpha, "Clear", "Transparent is air, and the rest is dirt"),
    (Rule::Colours, "White", "White is air, grey and black are rock, and the rest is dirt"),
    (Rule::Collision, "Light", "Light is air, dark is rock, and the rest is dirt"),
    (Rule::Key, "Magenta", "One colour is air, and the rest is dirt"),
    (Rule::Liero, "Liero", "The palette means what it does in Liero"),
    (Rule::Worms, "Worms", "The palette means what it does in Worms"),
];

impl Sandbox {
    /// How the map in use was read, if it came from a file.
    fn loaded(&self) -> Option<&Loaded> {
        Some(&self.world.ground.origin().source.as_ref()?.file.loaded)
    }

    pub(super) fn rule(&self) -> Option<Rule> {
        self.loaded()?.rule
    }

    /// The colour that the user has picked as air, if the map was read so.
    pub(super) fn picked_air(&self) -> Option<[u8; 3]> {
        self.world.ground.origin().source.as_ref()?.air
    }

    /// The collision view shows while the reading is in question.
    pub(super) fn set_drawer(&mut self, drawer: Option<Drawer>) {
        if drawer == Some(Drawer::Reading) {
            self.view = View::Collision;
        } else if self.drawer == Some(Drawer::Reading) {
            self.view = View::Art;
        }
        self.drawer = drawer;
        (self.is_picking_air, self.dropped) = (false, None);
    }

    /// What the user has done to the map is done again to the new reading.
    pub(super) fn read_again(&mut self, loader: &Loader) {
        let old = self.world.ground.origin().clone();
        let Some(source) = &old.source else { return };
        let mut file = source.file.clone();
        file.loaded = match file.read_with(loader) {
            Ok(loaded) => loaded,
            Err(error) => return self.wishes.push(Wish::Say(error.to_string())),
        };
        let mut edits = source.edits.clone();
        if old.is_work() && old.base.terrain() != self.terrain() {
            edits.push(Edits { before: old.base.terrain().clone(), after: self.terrain().clone() });
        }
        let mut map = file.loaded.terrain.clone();
        edits.iter().for_each(|edits| edits.repeat_on(&mut map));

        // A reading that was only tried need not be kept, as this one has all that was done to it.
        if old.base.terrain() == self.terrain() && old.journal.borrow().id().is_none() {
            old.journal.take();
        }
        let mut journal = Journal::default();
        journal.is_work = !edits.is_empty();
        let snapshot = Snapshot::unchanged(map.clone());
        let source = Some(Source { file, edits, air: loader.air });
        let origin = Origin::new(&old.name, snapshot.base.clone(), source, journal);
        self.wishes.push(Wish::Offer(old.name.clone(), snapshot));
        self.open_as(origin, map, Fit::Always);
        self.set_drawer(Some(Drawer::Reading));
    }

    pub(super) fn pick_air(&mut self, at: [i32; 2]) {
        let pixel = self.camera.to_map(at);
        if self.terrain().bounds().contains(pixel) {
            let [red, green, blue, _] = self.terrain().colour_at(pixel);
            self.read_again(&Loader::default().with_air([red, green, blue]));
        }
    }

    /// What is asked of the user, with any doubt about the present reading.
    pub(super) fn reading_advice(&self) -> String {
        if self.is_picking_air {
            return "Point at the colour that is air.".to_owned();
        }
        let warning =
            self.loaded().and_then(|loaded| loaded.warnings.first()).map(ToString::to_string);
        // What follows the colon is advice for the command line.
        let doubt = warning.and_then(|warning| {
            Some(format!("Is this right? Read this way, {}. ", warning.split(':').next()?))
        });
        format!(
            "{}Here air shows white, dirt grey and rock black. Choose above what in your picture is air, or Pick its colour.",
            doubt.unwrap_or_default()
        )
    }
}
