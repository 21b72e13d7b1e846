// Draws the terrain, with glints that run over its water.
#import bevy_sprite::{mesh2d_vertex_output::VertexOutput, mesh2d_view_bindings::globals}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var colours: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var substances: texture_2d<u32>;

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    let pixel = vec2<i32>(mesh.uv * vec2<f32>(textureDimensions(colours)));
    let is_water = textureLoad(substances, pixel, 0).g == 1u;
    let place = mesh.world_position.xy;
    let wave = sin(place.y * 0.5 + sin(place.x * 0.05 + globals.time * 2.0) * 2.0);
    let glint = select(0.0, 0.12, is_water && wave > 0.8);
    return textureLoad(colours, pixel, 0) + vec4(vec3(glint), 0.0);
}
