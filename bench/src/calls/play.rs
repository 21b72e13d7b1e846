//! The calls that a game makes while it is played.

use wormcast::{
    Anchors, Body, Breaker, Cut, Flight, Fluid, Image, IslandSearch, Lamp, Layer, LightMap,
    Material, Minimap, Pose, Rect, Replace, Rope, Shape, Shell, Stamp, Surface, Terrain, Walker,
    Watcher,
};

use super::Timings;

/// A point deep in the ground, a huge blast's radius, and a screen round them.
const DEEP: [i32; 2] = [2000, 1700];
const RADIUS: u32 = 200;
const VIEW: Rect = Rect::new(DEEP[0] - 640, DEEP[1] - 400, 1280, 720);
const BLAST: Rect = Rect::new(DEEP[0] - 200, DEEP[1] - 200, 401, 401);

/// A slab of 72,000 pixels in the sky.
const SLAB: Rect = Rect::new(1000, 100, 360, 200);

pub fn time(timings: &mut Timings, map: &Terrain) {
    edits(timings, map);
    queries(timings, map);
    readers(timings, map);
    loose_ground(timings, map);
}

fn disc() -> Shape<'static> {
    Shape::circle(DEEP, RADIUS)
}

fn changed<R>(map: &Terrain, edit: impl FnOnce(&mut Terrain) -> R) -> Terrain {
    let mut land = map.clone();
    edit(&mut land);
    land
}

fn edits(timings: &mut Timings, map: &Terrain) {
    let crater = Stamp::crater(RADIUS);
    let dug = changed(map, |land| land.stamp(&crater, DEEP));
    let wet = changed(&dug, |land| land.pour(disc()));
    let rocky = changed(map, |land| {
        land.fill(Shape::circle([DEEP[0] + 60, DEEP[1]], 20), Material::ROCK, Replace::Everything)
    });
    let wooden = changed(map, |land| land.fill(disc(), Material::WOOD, Replace::Everything));
    let mut materials = Vec::new();
    wooden.write_materials(BLAST, &mut materials);
    let girder = Image::from_fn(200, 20, |_, _| [160, 60, 40, 255]).expect("it is small");
    let cut = Cut::default();

    timings.edit("carve", map, |land| land.carve(disc()));
    timings
        .edit("carve, listing debris", map, |land| land.carve_with(disc(), cut.with_debris(true)));
    timings.edit("carve, with wear", &wooden, |land| {
        land.carve_with(disc(), cut.with_strength(1).with_wears(true))
    });
    timings.edit("stamp", map, |land| land.stamp(&crater, DEEP));
    timings.edit("stamp_shadowed", &rocky, |land| land.stamp_shadowed(&crater, DEEP, cut));
    timings.edit("fill", &dug, |land| land.fill(disc(), Material::DIRT, Replace::Air));
    timings.edit("fill, in water", &wet, |land| {
        land.fill(Shape::circle(DEEP, RADIUS / 4), Material::DIRT, Replace::Air)
    });
    timings.edit("paint", map, |land| land.paint(disc(), [90, 0, 0, 120]));
    timings.edit("place_image", map, |land| {
        land.place_image(crater.image(), DEEP, Material::STONE, Replace::Everything)
    });
    timings.edit("restore", &dug, |land| land.restore(disc(), map));
    timings.edit("set_materials", map, |land| land.set_materials(BLAST, &materials));
    timings.edit("loosen", map, |land| land.loosen(disc()));
    timings.edit("pierce", map, |land| land.pierce([0, DEEP[1]], DEEP, 10_000));
    timings.edit("pour, add", &dug, |land| land.pour(disc()));
    timings.edit("spill", &wet, |land| land.spill(Shape::circle(DEEP, RADIUS / 4), Fluid::OIL));
    timings.edit("drain", &wet, |land| land.drain(disc()));
    timings.edit("ignite", &wooden, |land| land.ignite(disc()));
    timings.plain("Stamp::crater", || Stamp::crater(RADIUS));
    timings.plain("Stamp::posed", || crater.posed(Pose::turned(0.5)));
    timings.plain("Image::posed, of a girder", || girder.posed(Pose::turned(0.5)));

    let patch = dug.patch_since(map).expect("it is small");
    timings.plain("patch_since", || dug.patch_since(map));
    timings.edit("apply_patch", map, |land| land.apply_patch(&patch));
    timings.plain("clone", || dug.clone());
    map.checksum();
    timings.on("checksum", || changed(map, |land| land.carve(disc())), |land| land.checksum());
    timings.plain("changed_since", || dug.changed_since(map));
    timings.plain("material_counts", || map.material_counts());
    timings.plain("storage", || map.storage());
}

fn queries(timings: &mut Timings, map: &Terrain) {
    let dug = changed(map, |land| land.carve(disc()));
    let layer = Layer::Bodies;
    let [sky, far] = [[10, 10], [4000, 300]];
    let body = Body::new(DEEP, [8, 14]);
    timings.plain("cast_ray", || map.cast_ray(sky, far, layer));
    timings.plain("sweep", || map.sweep(Rect::new(10, 10, 30, 30), far, layer));
    timings.plain("ground_between", || map.ground_between(sky, DEEP, layer));
    timings.plain("exposure", || map.exposure(sky, Rect::new(2000, 300, 30, 60), layer));
    timings.plain("normal", || dug.normal([DEEP[0], DEEP[1] + 200], 32, layer));
    timings.plain("nearest_free", || map.nearest_free(body.area(), RADIUS, layer));
    timings.plain("amount_in", || map.amount_in(VIEW, Material::DIRT));
    timings.plain("write_materials", || map.write_materials(VIEW, &mut Vec::new()));
    timings.plain("write_solid_rows", || map.write_solid_rows(VIEW, layer, &mut Vec::new()));
    timings.plain("outlines", || map.outlines(VIEW, 1.5, layer));
    timings.plain("convex_parts", || dug.convex_parts(BLAST.grown(20), 1.5, layer));
    timings.plain("sight", || map.sight([2000, 500], 640, layer));
    timings.plain("sight_polygon", || map.sight_polygon([2000, 500], 640, layer));
    timings.plain("standing_places", || {
        Walker::default().standing_places(map, VIEW, [8, 14], 2).count()
    });
    timings.plain("Flight::path, for 600 ticks", || {
        Flight::default().path(map, Shell::new(sky, [6.0, -1.0]), &[]).take(600).count()
    });
    timings.plain("Rope::cast and step", || {
        let mut rope = Rope::cast(&dug, &body, [DEEP[0] + 99, 0], layer)?;
        Some(rope.step(&dug, &Walker::default(), &mut { body }, 1.0))
    });
}

/// What follows a terrain, after a huge blast, and after more drops of paint than the log holds.
fn readers(timings: &mut Timings, map: &Terrain) {
    let mut map = map.clone();
    map.flow();
    let dug = changed(&map, |land| land.stamp(&Stamp::crater(RADIUS), DEEP));
    let painted = changed(&map, |land| {
        for [x, y] in Rect::new(DEEP[0], DEEP[1], 200, 200).pixels() {
            land.paint(Rect::new(x, y, 1, 2), [150, 20, 20, 255]);
        }
    });
    let (mut surface, mut minimap) = (Surface::new(), Minimap::new(16));
    let (mut light, mut watcher) = (LightMap::new(), Watcher::new());
    surface.update(&map);
    minimap.update(&map);
    light.update(&map, &[]);
    watcher.changes(&map);
    let breaker = Breaker::new(&map);
    let lamps = [Lamp::new(DEEP, 300)];

    timings.on("write_rgba", || vec![1; 1280 * 720 * 4], |rgba| dug.write_rgba(VIEW, rgba));
    timings.on("Watcher::changes", || watcher.clone(), |own| own.changes(&dug).len());
    timings.on("Minimap::update", || minimap.clone(), |own| own.update(&dug).len());
    timings.on("LightMap::update", || light.clone(), |own| own.update(&dug, &lamps).len());
    timings.on("LightMap::shade", || vec![99; 1280 * 720 * 4], |rgba| light.shade(VIEW, rgba));
    timings.on("Surface::update", || surface.clone(), |own| own.update(&dug));
    timings.on("Surface::update, after paint", || surface.clone(), |own| own.update(&painted));
    timings.on(
        "LightMap::update, after paint",
        || light.clone(),
        |own| own.update(&painted, &[]).len(),
    );
    timings.edit("flow, after a blast", &dug, Terrain::flow);
    timings.edit("flow, after paint", &painted, Terrain::flow);
    for (name, land) in [("Breaker::step", &dug), ("Breaker::step, after paint", &painted)] {
        timings.on(name, || (breaker.clone(), land.clone()), |(own, land)| own.step(land, []));
    }
    timings.on(
        "Breaker::blast",
        || (breaker.clone(), map.clone(), Stamp::crater(RADIUS)),
        |(own, land, crater)| own.blast(land, crater, DEEP, Cut::default()),
    );

    let mut sandy = changed(&map, |land| land.add(Rect::new(2000, 50, 300, 600), Material::SAND));
    (0..60).for_each(|_| _ = sandy.flow());
    surface.update(&sandy);
    let (breaker, later) = (Breaker::new(&sandy), changed(&sandy, Terrain::flow));
    timings.edit("flow, as sand slumps", &sandy, Terrain::flow);
    timings.on("Surface::update, as sand slumps", || surface.clone(), |own| own.update(&later));
    timings.on(
        "Breaker::step, as sand slumps",
        || (breaker.clone(), later.clone()),
        |(own, land)| own.step(land, []),
    );
}

fn loose_ground(timings: &mut Timings, map: &Terrain) {
    let stalk = Rect::new(SLAB.x, 0, 4, SLAB.y as u32);
    let loose = changed(map, |land| land.fill(SLAB, Material::DIRT, Replace::Air));
    let hanging = changed(&loose, |land| land.fill(stalk, Material::ROCK, Replace::Air));
    let search = IslandSearch::up_to(100_000);
    let island = loose.islands(SLAB, search).remove(0);
    let piece = loose.clone().lift(&island);
    let mut flying = loose.clone().detach(&island);
    flying.angle = 0.3;
    let mut landed = flying.clone();
    while map.clone().settle(&landed).is_none() {
        landed.corner[1] += 3.0;
    }
    let mut halved = flying.clone();
    halved.terrain.carve(Rect::new(170, 0, 4, 200));

    timings.plain("islands", || loose.islands(SLAB, search));
    timings.edit("remove_islands", map, |land| land.remove_islands(BLAST, IslandSearch::default()));
    timings.plain("cut_loose", || loose.cut_loose(&hanging, stalk, Anchors::default()));
    timings.edit("lift", &loose, |land| land.lift(&island));
    timings.edit("place_piece", map, |land| land.place_piece(&piece, [50, 50], Replace::Air));
    timings.plain("Piece::posed", || piece.posed(Pose::turned(0.3)));
    timings.edit("detach", &loose, |land| land.detach(&island));
    timings.edit("place_chunk", map, |land| land.place_chunk(&flying, Replace::Air));
    timings.edit("settle, in mid-air", map, |land| land.settle(&flying));
    timings.edit("settle", map, |land| land.settle(&landed));
    timings.plain("Chunk::mass", || flying.mass(Layer::Bodies));
    timings.on("Chunk::split", || halved.clone(), |chunk| chunk.split());
}
