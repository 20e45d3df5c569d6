use super::{Fixed, Point};

/// Whether the segment from `start` to `end` comes within `radius` of the origin.
///
/// This is the one collision formula. For two things that both move, pass where one is relative to the
/// other before and after the tick. It is exact: all integers, and none can overflow.
pub fn sweep_touches(start: Point, end: Point, radius: Fixed) -> bool {
    let wide = |point: Point| [i64::from(point.x.0), i64::from(point.y.0)];
    let product = |a: i64, b: i64| i128::from(a) * i128::from(b);
    let dot = |a: [i64; 2], b: [i64; 2]| product(a[0], b[0]) + product(a[1], b[1]);
    let (start, end) = (wide(start), wide(end));
    let path = [end[0] - start[0], end[1] - start[1]];
    let reach = product(radius.0.into(), radius.0.into());
    if dot(start, path) >= 0 {
        dot(start, start) <= reach
    } else if dot(end, path) <= 0 {
        dot(end, end) <= reach
    } else {
        let cross = (product(start[0], path[1]) - product(start[1], path[0])).unsigned_abs();
        cross * cross <= reach.unsigned_abs() * dot(path, path).unsigned_abs()
    }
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
    fn the_longest_segments_do_not_overflow() {
        assert!(touches([-32_000.0, -32_000.0], [32_000.0, 32_000.0]));
        assert!(!touches([-32_000.0, 32_000.0], [32_000.0, 31_000.0]));
    }
}
