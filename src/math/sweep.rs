use super::{Fixed, Point};

/// Whether a point that stands still is within `radius` of the origin.
#[inline]
pub fn is_within(point: Point, radius: Fixed) -> bool {
    let square = |length: Fixed| i64::from(length.0).pow(2) as u64;
    square(point.x) + square(point.y) <= square(radius)
}

/// Whether the segment from `start` to `end` comes within `radius` of the origin.
///
/// This is the one collision formula. For two things that both move, pass where one is relative to the
/// other before and after the tick. It is exact: all integers, and none can overflow.
pub fn sweep_touches(start: Point, end: Point, radius: Fixed) -> bool {
    let (start, end, path) = widened(start, end);
    let reach = product(radius.0.into(), radius.0.into());
    if dot(start, path) >= 0 {
        dot(start, start) <= reach
    } else if dot(end, path) <= 0 {
        dot(end, end) <= reach
    } else {
        let cross = cross(start, path).unsigned_abs();
        cross * cross <= reach.unsigned_abs() * dot(path, path).unsigned_abs()
    }
}

/// Whether a segment that moves from `before` to `after` comes within `radius` of the origin: where it ends up,
/// along the paths of its two ends, or by passing right over it.
pub fn swept_segment_touches(before: [Point; 2], after: [Point; 2], radius: Fixed) -> bool {
    let side_if_abreast = |[start, end]: [Point; 2]| {
        let (start, end, path) = widened(start, end);
        if dot(start, path) <= 0 && dot(end, path) >= 0 { cross(start, path).signum() } else { 0 }
    };
    let edges = [after, [before[0], after[0]], [before[1], after[1]]];
    edges.into_iter().any(|[start, end]| sweep_touches(start, end, radius))
        || side_if_abreast(before) * side_if_abreast(after) < 0
}

type Wide = [i64; 2];

/// Both ends, and the path from one to the other.
fn widened(start: Point, end: Point) -> (Wide, Wide, Wide) {
    let [start, end] = [start, end].map(|point| [i64::from(point.x.0), i64::from(point.y.0)]);
    (start, end, [end[0] - start[0], end[1] - start[1]])
}

fn product(a: i64, b: i64) -> i128 {
    i128::from(a) * i128::from(b)
}

fn dot(a: Wide, b: Wide) -> i128 {
    product(a[0], b[0]) + product(a[1], b[1])
}

fn cross(a: Wide, b: Wide) -> i128 {
    product(a[0], b[1]) - product(a[1], b[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn touches(start: [f64; 2], end: [f64; 2]) -> bool {
        sweep_touches(start.into(), end.into(), Fixed::new(5.0))
    }

    #[test]
    fn the_middle_and_both_ends_count_and_so_does_a_tangent() {
        assert!(touches([-900.0, 5.0], [100.0, 5.0]));
        assert!(!touches([-900.0, 5.0001], [100.0, 5.0001]));
        assert!(touches([3.0, 4.0], [30.0, 40.0]) && touches([30.0, 40.0], [3.0, 4.0]));
        assert!(!touches([6.0, 0.0], [60.0, 0.0]) && !touches([60.0, 0.0], [6.0, 0.0]));
        assert!(touches([1.0, 1.0], [1.0, 1.0]));
    }

    #[test]
    fn a_segment_cannot_jump_over_the_origin() {
        let upright = |x: f64, top: f64| [Point::new(x, top), Point::new(x, top + 100.0)];
        assert!(swept_segment_touches(upright(-20.0, -50.0), upright(20.0, -50.0), Fixed::new(1.0)));
        assert!(!swept_segment_touches(upright(-20.0, 10.0), upright(20.0, 10.0), Fixed::new(1.0)));
        assert!(!swept_segment_touches(upright(-20.0, -50.0), upright(-2.0, -50.0), Fixed::new(1.0)));
    }

    #[test]
    fn the_longest_segments_do_not_overflow() {
        assert!(touches([-32_000.0, -32_000.0], [32_000.0, 32_000.0]));
        assert!(!touches([-32_000.0, 32_000.0], [32_000.0, 31_000.0]));
    }
}
