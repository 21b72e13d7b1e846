//! The way to the enemy: through dirt, and round rock.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::arena::Arena;
use crate::maths::distance;

/// The middle pixels of the cells from `from` to `to`, by A*. It is empty if either is lost.
pub fn find(arena: &Arena, from: [i32; 2], to: [i32; 2]) -> Vec<[i32; 2]> {
    let (Some(start), Some(goal)) = (arena.cell_near(from), arena.cell_near(to)) else {
        return Vec::new();
    };
    let step = arena.step();
    // A little more than the straight distance, which finds a good way much sooner than the best.
    let estimate = |cell: usize| (distance(arena.centre(cell), to) / step * 3.0) as u32;
    let mut came_from = vec![u32::MAX; arena.cell_count()];
    let mut frontier = BinaryHeap::from([Reverse((0, 0, start, start))]);
    while let Some(Reverse((_, cost, cell, previous))) = frontier.pop() {
        if came_from[cell] != u32::MAX {
            continue;
        }
        came_from[cell] = previous as u32;
        if cell == goal {
            let back = std::iter::successors(Some(goal), |&cell| {
                (cell != start).then(|| came_from[cell] as usize)
            });
            let mut route: Vec<_> = back.map(|cell| arena.centre(cell)).collect();
            route.reverse();
            return route;
        }
        for next in
            arena.neighbours(cell).into_iter().flatten().filter(|&next| came_from[next] == u32::MAX)
        {
            // Scraping along a wall or a ceiling is where a worm gets caught.
            let scrapes = arena.neighbours(next)[..3].contains(&None);
            let cost = cost + if scrapes { 5 } else { 2 };
            frontier.push(Reverse((cost + estimate(next), cost, next, cell)));
        }
    }
    Vec::new()
}
