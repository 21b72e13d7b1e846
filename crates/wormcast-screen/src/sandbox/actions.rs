//! What the sandbox's buttons and keys do.

use wormcast::Loader;
use wormcast_scenes::{SCENES, Scene};

use super::camera::Fit;
use super::controls::{Action, Drawer, SUBSTANCES, Tool};
use super::ground::Ground;
use super::scenery::View;
use super::state::{BRUSH_RADII, Sandbox, playground, playground_style};
use crate::host::{Request, Wish};
use crate::picture::{PictureKind, write_png};

impl Sandbox {
    pub(super) fn act(&mut self, action: Action) {
        let drawer = self.drawer;
        // A drawer stays open for what is done again and again.
        if drawer != Some(Drawer::Reading) && !matches!(action, Action::NextView | Action::Fall) {
            self.drawer = None;
        }
        match action {
            Action::Take(tool) => {
                self.uses_stamp ^= tool == Tool::Blast && self.tool == Tool::Blast;
                self.tool = tool;
                self.set_drawer(None);
            }
            Action::NextSubstance => {
                let place = SUBSTANCES.iter().position(|&tool| tool == self.tool);
                self.act(Action::Take(
                    SUBSTANCES[place.map_or(0, |place| place + 1) % SUBSTANCES.len()],
                ));
            }
            Action::Brush(by) => {
                self.brush = self.brush.saturating_add_signed(by).min(BRUSH_RADII.len() - 1)
            }
            Action::Zoom { closer } => {
                self.camera.zoom(closer, self.camera.size.map(|side| side as i32 / 2))
            }
            Action::NextView => self.view = self.view.next(),
            Action::Fall => self.world.ground.toggle_falling(),
            // A grenade in the air is the last thing done.
            Action::Undo if !self.world.grenades.is_empty() => _ = self.world.grenades.pop(),
            Action::Undo => self.travel(Ground::undo),
            Action::Redo => self.travel(Ground::redo),
            Action::Toggle(Drawer::Reading) if self.rule().is_none() => {
                self.wishes.push(Wish::Say(
                    "Only a picture that you have opened can be read in another way".to_owned(),
                ));
            }
            Action::Toggle(wanted) => {
                self.set_drawer(Some(wanted).filter(|_| drawer != Some(wanted)))
            }
            Action::NewMap => {
                self.seed += 1;
                if self.world.ground.origin().is_work() {
                    self.wishes.push(Wish::Say("The last map is in My maps".to_owned()));
                }
                self.open(&format!("{:?}", playground_style(self.seed)), playground(self.seed));
            }
            Action::NextScene => {
                let scene = SCENES[self.scenes_opened % SCENES.len()];
                self.scenes_opened += 1;
                self.open(scene.name, scene.start(Scene::SMALL).terrain);
                self.wishes.push(Wish::Say(format!("Scene: {}", scene.name)));
            }
            Action::MyMaps => self.show_gallery(),
            Action::OpenMap => self.wishes.push(Wish::Host(Request::PickFile)),
            Action::SaveMap => self.offer("wcmap", self.terrain().to_wcmap()),
            Action::SavePicture => {
                let mut png = Vec::new();
                self.offer(
                    "png",
                    write_png(self.terrain(), PictureKind::Art, None, &mut png).map(|()| png),
                );
            }
            Action::ReadBy(rule) => self.read_again(&Loader::default().with_rule(rule)),
            Action::PickAir => {
                self.is_picking_air = true;
                self.view = View::Art;
            }
            Action::Walk(_) => {}
            Action::Jump => self.world.jump(),
            Action::Fight => {
                let map = self.world.ground.origin().snapshot(self.terrain());
                self.wishes.push(Wish::FightOn(map));
            }
            Action::Help => self.shows_help ^= true,
            Action::Leave if self.shows_help => self.shows_help = false,
            Action::Leave if drawer == Some(Drawer::Reading) => self.set_drawer(None),
            Action::Leave => self.wishes.push(Wish::Leave),
        }
    }

    fn travel(&mut self, go: fn(&mut Ground)) {
        let bounds = self.terrain().bounds();
        self.keeper.keep_work(&self.world.ground);
        go(&mut self.world.ground);
        self.keeper.watch(&self.world.ground);
        if self.rule().is_none() {
            self.set_drawer(None);
        }
        if bounds != self.terrain().bounds() {
            self.look_at_new_map(Fit::IfLarge);
        } else {
            // Ground that comes back does not bury the worm.
            self.world.put_worm(self.world.worm.area().centre());
        }
    }

    fn offer(&mut self, ending: &'static str, file: Result<Vec<u8>, impl ToString>) {
        self.wishes.push(match file {
            Ok(bytes) => Wish::Host(Request::Save(ending, bytes)),
            Err(error) => Wish::Say(error.to_string()),
        });
    }
}
