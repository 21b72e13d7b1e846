//! Words that the game's own fonts lack, in the system's fonts.
//!
//! Finding and reading those takes far longer than a frame, so it is done on a thread, and only
//! once there are such words.

use std::collections::HashMap;
use std::sync::mpsc::{Receiver, Sender, channel};

use cosmic_text::{Attrs, Buffer, Color, FontSystem, Metrics, Shaping, SwashCache, Wrap};
use wormcast::{Colour, Rect};
use wormcast_screen::Lettering;

/// The pictures of so many words are kept.
const KEPT: usize = 256;

/// The font's size, as a share of the line's height.
const FONT_SHARE: f32 = 0.9;

/// Words, their colour, and their area's size in the display's pixels.
type Words = (String, Colour, [u32; 2]);

/// The pixels that have ink, each with its place in the area.
type Picture = Vec<([i32; 2], Colour)>;

type Drawn = (Words, Picture);

#[derive(Default)]
pub struct Letters {
    /// One is empty until the thread has drawn it.
    pictures: HashMap<Words, Picture>,
    thread: Option<(Sender<Words>, Receiver<Drawn>)>,
    shown: Vec<Lettering>,
}

impl Letters {
    /// Takes the frame's letterings. Returns the parts of the frame that must be shown again, given
    /// whether any `has_changed` otherwise.
    pub fn update(&mut self, letterings: &[Lettering], has_changed: bool) -> Vec<Rect> {
        let drawn: Vec<_> = self.thread.iter().flat_map(|thread| thread.1.try_iter()).collect();
        let is_stale = has_changed || !drawn.is_empty() || self.shown != letterings;
        self.pictures.extend(drawn);
        let old = std::mem::replace(&mut self.shown, letterings.to_vec());
        old.iter().chain(letterings).filter(|_| is_stale).map(|words| words.area.grown(1)).collect()
    }

    /// Blends them onto a window's `0RGB` pixels, which are in rows of `stride`.
    pub fn draw(&mut self, scale: u32, window: &mut [u32], stride: u32) {
        if self.pictures.len() > KEPT {
            self.pictures.clear();
        }
        let bounds = Rect::new(0, 0, stride, window.len() as u32 / stride);
        for Lettering { text, area, colour } in &self.shown {
            let size = [area.width, area.height].map(|side| side * scale);
            let picture =
                self.pictures.entry((text.clone(), *colour, size)).or_insert_with_key(|words| {
                    _ = self.thread.get_or_insert_with(start_thread).0.send(words.clone());
                    Picture::new()
                });
            let corner = [area.x, area.y].map(|pixels| pixels * scale as i32);
            let allowed =
                Rect::new(corner[0], corner[1], size[0], size[1]).grown(scale).intersection(bounds);
            for &([x, y], ink) in &*picture {
                let [x, y] = [corner[0] + x, corner[1] + y];
                if allowed.contains([x, y]) {
                    let pixel = &mut window[(y * bounds.right() + x) as usize];
                    let [_, r, g, b] = pixel.to_be_bytes();
                    let [r, g, b, _] = wormcast_screen::blend(ink, [r, g, b, 255]);
                    *pixel = u32::from_be_bytes([0, r, g, b]);
                }
            }
        }
    }
}

fn start_thread() -> (Sender<Words>, Receiver<(Words, Picture)>) {
    let (ask, asked) = channel::<Words>();
    let (answer, answered) = channel();
    std::thread::spawn(move || {
        let mut fonts = FontSystem::new();
        // With no font at all, shaping would panic.
        if fonts.db().is_empty() {
            return;
        }
        for words in asked {
            let picture = rasterise(&mut fonts, &words);
            _ = answer.send((words, picture));
        }
    });
    (ask, answered)
}

fn rasterise(fonts: &mut FontSystem, (text, colour, [width, height]): &Words) -> Picture {
    let mut lay_out = |share: f32| {
        let metrics = Metrics::new(*height as f32 * share, *height as f32);
        let mut buffer = Buffer::new(fonts, metrics);
        buffer.set_wrap(Wrap::None);
        buffer.set_text(text, &Attrs::new(), Shaping::Advanced, None);
        buffer.shape_until_scroll(fonts, false);
        buffer
    };
    let natural = lay_out(FONT_SHARE).layout_runs().map(|line| line.line_w).fold(1.0, f32::max);
    let mut buffer = lay_out(FONT_SHARE * (*width as f32 / natural).clamp(0.1, 1.0));
    let mut picture = Picture::new();
    let [r, g, b, a] = *colour;
    buffer.draw(fonts, &mut SwashCache::new(), Color::rgba(r, g, b, a), |x, y, _, _, ink| {
        picture.extend((ink.a() > 0).then_some(([x, y], ink.as_rgba())));
    });
    picture
}

#[test]
#[ignore = "needs fonts for Chinese and emoji"]
fn chinese_arabic_and_emoji_have_shapes_of_their_own_within_their_area() {
    let mut fonts = FontSystem::new();
    let mut draw = |text: &str| rasterise(&mut fonts, &(text.to_owned(), [255; 4], [27, 24]));
    let pictures = ["虫", "蛇", "م", "ب", "🐛", "😀", "虫虫虫"].map(&mut draw);
    for (index, picture) in pictures.iter().enumerate() {
        assert!(picture.len() > 20 && !pictures[..index].contains(picture), "{index}");
        assert!(picture.iter().all(|pixel| (-3..30).contains(&pixel.0[0])), "{index}");
    }
    // A text font may have its own plain face, but only one of emoji has the caterpillar.
    assert!(pictures[4].iter().any(|&(_, [_, green, blue, _])| green.abs_diff(blue) > 50));
}
