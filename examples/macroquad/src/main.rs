//! Terrain in a macroquad texture, of which only the changed parts are uploaded.
//! Click to blast. The arrow keys walk and jump.

use macroquad::prelude::*;
use wormcast::{Body, Sides, Stamp, Style, Terrain, Walker, Watcher};

const TICK: f32 = 1.0 / 60.0;

#[macroquad::main("wormcast")]
async fn main() {
    let mut land =
        Terrain::generate(800, 600, Style::Islands, 7).expect("the size is within the limits");
    land.set_walls(Sides::ALL);
    let crater = Stamp::crater(24);
    let mut worm = Body::new([400, 0], [6, 12]);

    let texture = Texture2D::from_image(&Image::gen_image_color(800, 600, BLANK));
    texture.set_filter(FilterMode::Nearest);
    let mut screen = Watcher::new();
    let mut unplayed = 0.0;

    loop {
        if is_mouse_button_pressed(MouseButton::Left) {
            let (x, y) = mouse_position();
            land.stamp(&crater, [x as i32, y as i32]);
        }
        unplayed += get_frame_time().min(0.25);
        while unplayed >= TICK {
            unplayed -= TICK;
            if is_key_down(KeyCode::Up) {
                worm.jump(2.5);
            }
            let walk =
                f32::from(is_key_down(KeyCode::Right)) - f32::from(is_key_down(KeyCode::Left));
            Walker::default().step(&land, &mut worm, walk);
        }

        for &area in screen.changes(&land) {
            let mut part =
                Image { bytes: Vec::new(), width: area.width as u16, height: area.height as u16 };
            land.write_rgba(area, &mut part.bytes);
            texture.update_part(&part, area.x, area.y, area.width as i32, area.height as i32);
        }

        clear_background(SKYBLUE);
        draw_texture(&texture, 0.0, 0.0, WHITE);
        draw_rectangle(worm.pixel[0] as f32, worm.pixel[1] as f32, 6.0, 12.0, RED);
        next_frame().await;
    }
}
