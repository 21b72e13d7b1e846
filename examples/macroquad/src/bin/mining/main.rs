//! A mining game. A and D walk, Space jumps, and W and S swim. The left button digs, the right one
//! blasts, and F lights a fire. F5 saves, and F9 loads.

mod game;

use game::{FULL_HEALTH, Game, MAP, Orders};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;
use wormcast::{Body, Buttons, Lamp, LightMap, Watcher};

const TICK: f32 = 1.0 / 60.0;
const ZOOM: f32 = 2.0;
const SAVE: &str = "mine.save";

fn orders(camera: &Camera2D) -> Orders {
    let aim = camera.screen_to_world(mouse_position().into());
    let [left, right, up, down, jump, lights] =
        [KeyCode::A, KeyCode::D, KeyCode::W, KeyCode::S, KeyCode::Space, KeyCode::F]
            .map(is_key_down);
    Orders {
        buttons: Buttons { left, right, up, down, jump },
        aim: [aim.x as i32, aim.y as i32],
        digs: is_mouse_button_down(MouseButton::Left),
        blasts: is_mouse_button_pressed(MouseButton::Right),
        lights,
    }
}

fn save_or_load(game: &mut Game) -> Result<(), Box<dyn std::error::Error>> {
    if is_key_pressed(KeyCode::F5) {
        std::fs::write(SAVE, postcard::to_allocvec(game)?)?;
    } else if is_key_pressed(KeyCode::F9) {
        *game = postcard::from_bytes(&std::fs::read(SAVE)?)?;
    }
    Ok(())
}

/// A material that multiplies what is drawn into what is there.
fn multiplying() -> Material {
    let vertex = "#version 100
        attribute vec3 position; attribute vec2 texcoord; varying mediump vec2 uv; uniform mat4 Model, Projection;
        void main() { gl_Position = Projection * Model * vec4(position, 1); uv = texcoord; }";
    let fragment = "#version 100
        varying mediump vec2 uv; uniform sampler2D Texture;
        void main() { gl_FragColor = texture2D(Texture, uv); }";
    let blend = BlendState::new(
        Equation::Add,
        BlendFactor::Value(BlendValue::DestinationColor),
        BlendFactor::Zero,
    );
    let pipeline_params = PipelineParams { color_blend: Some(blend), ..Default::default() };
    let params = MaterialParams { pipeline_params, ..Default::default() };
    load_material(ShaderSource::Glsl { vertex, fragment }, params).expect("the shaders are valid")
}

fn draw_body(body: &Body, colour: Color) {
    let ([x, y], area) = (body.position(), body.area());
    draw_rectangle(x, y, area.width as f32, area.height as f32, colour);
    draw_rectangle(x + 1.0, y + 2.0, 3.0, 1.0, BLACK);
}

#[macroquad::main("Mining")]
async fn main() {
    let mut game = Game::new(7).expect("the map is within the limits");
    let blank = |[width, height]: [u32; 2]| {
        Texture2D::from_image(&Image::gen_image_color(width as u16, height as u16, BLANK))
    };
    let (mut watcher, mut light) = (Watcher::new(), LightMap::new());
    light.update(&game.land, &[]);
    let (ground, glow, multiply) = (blank(MAP), blank(light.size()), multiplying());
    ground.set_filter(FilterMode::Nearest);
    let (mut unplayed, mut blasts) = (0.0, false);
    loop {
        let zoom = vec2(2.0 / screen_width(), 2.0 / screen_height()) * ZOOM;
        let target = Vec2::from(game.player.position()).round();
        let camera = Camera2D { target, zoom, ..Default::default() };
        if let Err(error) = save_or_load(&mut game) {
            eprintln!("{SAVE}: {error}");
        }
        let orders = orders(&camera);
        blasts |= orders.blasts; // A click waits for the next tick.
        unplayed += get_frame_time().min(0.25);
        while unplayed >= TICK {
            unplayed -= TICK;
            game.step(Orders { blasts: std::mem::take(&mut blasts), ..orders });
        }

        for &area in watcher.changes(&game.land) {
            let mut part =
                Image { bytes: Vec::new(), width: area.width as u16, height: area.height as u16 };
            game.land.write_rgba(area, &mut part.bytes);
            ground.update_part(&part, area.x, area.y, area.width as i32, area.height as i32);
        }
        if !light.update(&game.land, &[Lamp::new(game.player.area().centre(), 150)]).is_empty() {
            glow.update_from_bytes(light.size()[0], light.size()[1], light.rgba());
        }

        clear_background(BLACK);
        set_camera(&camera);
        let whole_map = vec2(MAP[0] as f32, MAP[1] as f32);
        draw_rectangle(0.0, -whole_map.y, whole_map.x, whole_map.y * 2.0, SKYBLUE);
        draw_texture(&ground, 0.0, 0.0, WHITE);
        for debris in game.breaker.debris() {
            draw_rectangle(
                debris.pixel[0] as f32,
                debris.pixel[1] as f32,
                1.0,
                1.0,
                debris.colour.into(),
            );
        }
        game.moles.iter().for_each(|(mole, _)| draw_body(mole, VIOLET));
        draw_body(&game.player, RED);
        gl_use_material(&multiply);
        draw_texture_ex(
            &glow,
            0.0,
            0.0,
            WHITE,
            DrawTextureParams { dest_size: Some(whole_map), ..Default::default() },
        );
        gl_use_default_material();

        set_default_camera();
        draw_rectangle(10.0, 10.0, 200.0 * game.health as f32 / FULL_HEALTH as f32, 12.0, RED);
        let news = if game.health == 0 { "  You are dead. F9 loads." } else { "" };
        draw_text(format!("Ore {}{news}", game.ore).as_str(), 10.0, 44.0, 26.0, GOLD);
        next_frame().await;
    }
}
