//! What the sandbox's buttons and keys do.

use wormcast::{Loader, Theme};
use wormcast_scenes::Scene;

use super::camera::Fit;
use super::controls::{Action, Drawer};
use super::ground::Ground;
use super::origin::Origin;
use super::scenery::View;
use super::state::Sandbox;
use crate::host::{Request, Wish};
use crate::picture::{PictureKind, write_png};

/// In pixels, each way.
const LARGEST_SCENE: u32 = 800;

impl Sandbox {
    pub(super) fn act(&mut self, action: Action) {
        let drawer = self.drawer;
        // A drawer stays open for what is done again and again.
        let is_repeated = matches!(
            action,
            Action::NextView | Action::Fall | Action::Theme(_) | Action::Zoom { .. }
        );
        if drawer != Some(Drawer::Reading) && !is_repeated {
            self.drawer = None;
        }
        match action {
            Action::Take(tool) => {
                self.toolbox.take(tool);
                self.set_drawer(None);
            }
            Action::NextSubstance => self.act(Action::Take(self.toolbox.next_substance())),
            Action::Brush(by) => self.toolbox.resize_brush(by),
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
                if self.world.ground.origin().is_work() {
                    self.wishes.push(Wish::Say("The last map is in My maps".to_owned()));
                }
                let (name, map) = self.playgrounds.next_map();
                self.open(&name, map);
            }
            Action::Theme(place) => {
                let name = self.playgrounds.theme(place);
                self.put_on_theme(name);
            }
            Action::Scene(place) => {
                let scene = self.playgrounds.scene(place);
                self.wishes
                    .push(Wish::Say(format!("Scene: {}. Use any tool while it plays", scene.name)));
                self.play(scene);
            }
            Action::UseDropped { as_map } => match self.dropped.take() {
                Some((map, _)) if as_map => self.wishes.push(Wish::Open(Box::new(map))),
                Some((_, stamp)) => self.use_stamp(stamp),
                None => {}
            },
            Action::MyMaps => self.show_gallery(),
            Action::OpenMap => self.wishes.push(Wish::Host(Request::PickFile)),
            Action::SaveMap => self.offer("wcmap", self.terrain().to_wcmap()),
            Action::SavePicture => {
                let mut png = Vec::new();
                self.offer(
                    "png",
                    write_png(self.terrain(), PictureKind::Art, None, &mut png).map(|()| png),
                );
                let caveat =
                    "A picture keeps only the looks: it opens as plain dirt. Save keeps everything";
                self.wishes.push(Wish::Say(caveat.to_owned()));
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
            Action::Leave if drawer.is_some() => self.set_drawer(None),
            Action::Leave => self.wishes.push(Wish::Leave),
        }
    }

    /// Opens a scene's map, about as large as the screen, and plays the scene on it.
    pub fn play(&mut self, scene: Scene) {
        let mut world = scene.start(self.camera.size.map(|side| side.min(LARGEST_SCENE)));
        Theme::built_in("meadow")
            .and_then(|theme| world.terrain.set_theme(&theme))
            .expect("it is built in");
        self.open(scene.name, world.terrain.clone());
        self.world.ground.play(scene, world);
    }

    /// A theme is no part of a patch, so the map gets a new base, and is kept anew.
    fn put_on_theme(&mut self, name: &str) {
        let (old, mut map) = (self.world.ground.origin().clone(), self.terrain().clone());
        if let Err(error) = Theme::built_in(name).and_then(|theme| map.set_theme(&theme)) {
            return self.wishes.push(Wish::Say(error.to_string()));
        }
        let origin = Origin::made(&old.name, map.clone());
        origin.journal.borrow_mut().is_work = true;
        self.keeper.keep_work(&self.world.ground);
        // A picture's own art is lost under a theme, so that map stays in the list.
        let old_id = old
            .journal
            .borrow()
            .id()
            .filter(|_| self.terrain().theme().is_some())
            .map(str::to_owned);
        self.world.ground.replace(origin, map);
        self.keeper.keep_work(&self.world.ground);
        if let Some(id) = old_id {
            self.keeper.delete(&id);
        }
        self.wishes.push(Wish::Say(format!("Theme: {name}")));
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
