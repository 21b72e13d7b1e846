//! Redrawing only what changed.

use wormcast::{Rect, Shape};

use crate::support::*;

#[test]
fn what_changed_since_a_clone_brings_a_picture_up_to_date_even_after_a_rollback() {
    let fresh = field();
    let mut edited = fresh.clone();
    edited.carve(Shape::circle([60, 60], 9));
    edited.paint(Rect::new(150, 70, 3, 3), RED);

    let (mut drawn, mut picture) = (fresh.clone(), rgba(&fresh, FIELD));
    for land in [edited, fresh] {
        let areas = land.changed_since(&drawn);
        assert!(!covers(&areas, [5, 5]));
        for area in areas {
            land.update_rgba(area, &mut picture);
        }
        assert!(picture == rgba(&land, FIELD));
        drawn = land.clone();
        assert!(land.changed_since(&drawn).is_empty());
    }
}
