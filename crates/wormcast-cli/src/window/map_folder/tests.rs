//! Windows that share a folder of maps, without the windows.

use std::fs;
use std::path::Path;

use wormcast::{Material, Terrain};
use wormcast_screen::{App, Code, Event, Keeping, Opened, Options, Phase, Place, Pointer, Request};

use super::{BASE, CARD, EARLIER_WORK, MapFolder, PATCHES};

const SPOTS: [[i32; 2]; 3] = [[100, 200], [300, 200], [500, 200]];

struct Window {
    app: App,
    folder: MapFolder,
    saved: Vec<u8>,
}

fn dirt() -> Terrain {
    Terrain::from_fn(640, 360, |_, _| Material::DIRT).unwrap()
}

impl Window {
    fn open(data: &Path, run: u64, map: Option<Terrain>) -> Self {
        let file = |map: Terrain| vec![("mine".to_owned(), map.to_wcmap().unwrap())];
        let map = map.map(|map| Opened::from_files(file(map)).unwrap());
        let mut app =
            App::new(Options { place: Place::Sandbox, map, ..Options::default() }, [640, 360]);
        app.start_keeping(Keeping { run, last: None, writes_drafts: false });
        let mut window = Self { app, folder: MapFolder::new(data.to_owned()), saved: Vec::new() };
        window.handle(Event::FocusLost);
        window
    }

    fn handle(&mut self, event: Event) {
        self.app.handle(event);
        while let requests @ [_, ..] = &self.app.take_requests()[..] {
            for request in requests.iter().cloned() {
                match request {
                    Request::Maps(errand) => {
                        let answer = self.folder.run(errand, |problem| panic!("{problem:#}"));
                        answer.into_iter().for_each(|answer| self.app.hear_of_maps(answer));
                    }
                    Request::Save(_, bytes) => self.saved = bytes,
                    _ => {}
                }
            }
        }
    }

    fn press(&mut self, keys: &[Code]) -> String {
        for &key in keys {
            self.handle(Event::KeyDown(key));
            self.handle(Event::KeyUp(key));
        }
        self.app.title()
    }

    fn dig(&mut self, spot: usize) {
        for phase in [Phase::Down, Phase::Up] {
            self.handle(Event::Pointer(Pointer::Mouse, phase, SPOTS[spot]));
        }
        self.handle(Event::FocusLost);
    }

    fn terrain(&mut self) -> Terrain {
        self.press(&[Code::KeyK]);
        Terrain::from_wcmap(&self.saved).unwrap()
    }

    fn holes(&mut self) -> [bool; 3] {
        let terrain = self.terrain();
        SPOTS.map(|spot| terrain.material_at(spot) == Material::AIR)
    }
}

#[test]
fn two_windows_on_one_map_each_keep_their_own() {
    let data = tempfile::tempdir().unwrap();
    let mut first = Window::open(data.path(), 1, Some(dirt()));
    first.dig(0);
    let mut second = Window::open(data.path(), 2, None);
    second.dig(1);
    first.dig(2);
    drop((first, second));

    let mut next = Window::open(data.path(), 3, None);
    let mut maps = vec![next.holes()];
    assert!(next.press(&[Code::KeyL, Code::ArrowRight]).ends_with("2 of 2"));
    next.press(&[Code::Enter]);
    maps.push(next.holes());
    maps.sort();
    assert_eq!(maps, [[true, false, true], [true, true, false]]);
}

#[test]
fn a_write_that_was_cut_short_or_a_lost_card_loses_nothing_else() {
    let data = tempfile::tempdir().unwrap();
    let mut window = Window::open(data.path(), 1, Some(dirt()));
    (0..3).for_each(|spot| window.dig(spot));
    drop(window);
    let folder = data.path().join("maps/0000000000000001-1");
    let patches = fs::read(folder.join(PATCHES)).unwrap();
    fs::write(folder.join(PATCHES), &patches[..patches.len() - 5]).unwrap();
    fs::remove_file(folder.join(CARD)).unwrap();
    assert_eq!(Window::open(data.path(), 2, None).holes(), [true, true, false]);
}

#[test]
fn a_map_that_another_window_deletes_is_kept_again_at_the_next_edit() {
    let data = tempfile::tempdir().unwrap();
    let mut first = Window::open(data.path(), 1, Some(dirt()));
    first.dig(0);
    let mut second = Window::open(data.path(), 2, None);
    second.press(&[Code::KeyL, Code::Delete, Code::Enter]);
    assert_eq!(fs::read_dir(data.path().join("maps")).unwrap().count(), 0);
    first.dig(1);
    first.handle(Event::FocusLost);
    assert_eq!(Window::open(data.path(), 3, None).holes(), [true, true, false]);
}

#[test]
fn the_work_of_earlier_releases_is_listed_and_can_be_carried_on() {
    let data = tempfile::tempdir().unwrap();
    dirt().save(data.path().join(EARLIER_WORK)).unwrap();
    let mut window = Window::open(data.path(), 1, None);
    assert_eq!(window.terrain(), dirt());
    window.dig(1);
    window.dig(2);
    drop(window);
    let mut next = Window::open(data.path(), 2, None);
    assert_eq!(next.holes(), [false, true, true]);
    assert_eq!(next.press(&[Code::KeyL]), "My maps: Earlier work, 1 of 1");
}

#[test]
fn a_folder_of_version_1_opens() {
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/kept-map-1");
    let data = tempfile::tempdir().unwrap();
    let folder = data.path().join("maps/0000000000000001-1");
    fs::create_dir_all(&folder).unwrap();
    for name in [BASE, PATCHES, CARD] {
        fs::copy(sample.join(name), folder.join(name)).unwrap();
    }
    let mut window = Window::open(data.path(), 2, None);
    assert_eq!(window.holes(), [true, false, true]);
    assert_eq!(window.press(&[Code::KeyL]), "My maps: mine, 1 of 1");
}
