//! Reading the opened file again, in the way that the user chooses.

use wormcast::{Loader, Rule};

use super::controls::Drawer;
use super::scenery::View;
use super::state::Sandbox;
use crate::host::Wish;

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
    pub(super) fn rule(&self) -> Option<Rule> {
        self.file.as_ref()?.loaded.rule
    }

    /// The collision view shows while the reading is in question.
    pub(super) fn set_drawer(&mut self, drawer: Option<Drawer>) {
        if drawer == Some(Drawer::Reading) {
            self.view = View::Collision;
        } else if self.drawer == Some(Drawer::Reading) {
            self.view = View::Art;
        }
        self.drawer = drawer;
        self.is_picking_air = false;
    }

    pub(super) fn read_again(&mut self, loader: &Loader) {
        let Some(file) = &mut self.file else { return };
        match file.read_with(loader) {
            Ok(loaded) => {
                let map = loaded.terrain.clone();
                file.loaded = loaded;
                self.wishes.push(Wish::Offer(file.name.clone(), map.clone()));
                self.open(map);
                self.look_at_new_map(super::camera::Fit::Always);
                self.set_drawer(Some(Drawer::Reading));
            }
            Err(error) => self.wishes.push(Wish::Say(error.to_string())),
        }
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
        let warning = self
            .file
            .as_ref()
            .and_then(|file| file.loaded.warnings.first())
            .map(ToString::to_string);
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
