//! Evaluates an expression for several bullets at once, with the same results as for one after another.

use multiversion::multiversion;

use super::tree::{Binary, Expr, Unary, chosen};

/// The bullets in a batch.
pub const LANES: usize = 16;

/// A value for each bullet of a batch.
pub type Lanes = [f64; LANES];

/// What an expression can ask of the batch that evaluates it.
pub struct BatchScope<'a> {
    /// The values that all bullets share.
    pub shared: &'a [f64],
    /// A bit for each slot that has a value for each bullet in `columns` instead.
    pub varying: u128,
    pub columns: &'a [Lanes],
    /// The random numbers that have been drawn ahead. Each `rand` takes the first.
    pub draws: &'a [Lanes],
    pub level_vars: &'a [f64],
    pub rank: f64,
    pub difficulty: usize,
}

/// The expression must draw [the same number](Expr::draws) whichever way it branches, since both ways are taken.
#[inline(always)]
pub(super) fn eval(expr: &Expr, scope: &mut BatchScope) -> Lanes {
    match *expr {
        Expr::Constant(value) => [value; LANES],
        Expr::Slot(slot) if scope.varying >> slot & 1 == 1 => scope.columns[usize::from(slot)],
        Expr::Slot(slot) => [scope.shared[usize::from(slot)]; LANES],
        _ => eval_branch(expr, scope),
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn eval_branch(expr: &Expr, scope: &mut BatchScope) -> Lanes {
    match expr {
        Expr::Constant(_) | Expr::Slot(_) => eval(expr, scope),
        Expr::Parameter(_) => unreachable!("only BulletML has parameters, and it fires one bullet at a time"),
        Expr::Thread(_) => unreachable!("BulletML is never evaluated in batches"),
        Expr::Rank => [scope.rank; LANES],
        Expr::LevelVar(slot) => [scope.level_vars[usize::from(*slot)]; LANES],
        Expr::Unary(operator, a) => {
            let a = eval(a, scope);
            match operator {
                Unary::Negate => each_lane(|lane| Unary::Negate.apply(a[lane])),
                Unary::Not => each_lane(|lane| Unary::Not.apply(a[lane])),
                Unary::Abs => each_lane(|lane| Unary::Abs.apply(a[lane])),
                Unary::Sqrt => each_lane(|lane| Unary::Sqrt.apply(a[lane])),
                Unary::Floor => each_lane(|lane| Unary::Floor.apply(a[lane])),
                Unary::Sin | Unary::Cos => without_repeats(&a, &a, |a, _| operator.apply(a)),
            }
        }
        Expr::Binary(operator, both) => {
            let (a, b) = (eval(&both[0], scope), eval(&both[1], scope));
            // A loop vectorises only if its operator is a constant.
            macro_rules! with_a_loop_for {
                ($($cheap:ident)*) => {
                    match operator {
                        $(Binary::$cheap => each_lane(|lane| Binary::$cheap.apply(a[lane], b[lane])),)*
                        dear => without_repeats(&a, &b, |a, b| dear.apply(a, b)),
                    }
                };
            }
            with_a_loop_for!(Add Subtract Multiply Divide Less LessOrEqual Greater GreaterOrEqual Equal NotEqual And Or Min Max)
        }
        Expr::Rand(bounds) => {
            let (low, high) = (eval(&bounds[0], scope), eval(&bounds[1], scope));
            let draws = scope.draws.split_off_first().expect("enough numbers have been drawn");
            each_lane(|lane| low[lane] + (high[lane] - low[lane]) * draws[lane])
        }
        Expr::Clamp(all) => {
            let [value, low, high] = eval_three(all, scope);
            each_lane(|lane| Binary::Min.apply(Binary::Max.apply(value[lane], low[lane]), high[lane]))
        }
        Expr::Lerp(all) => {
            let [from, to, share] = eval_three(all, scope);
            each_lane(|lane| from[lane] + (to[lane] - from[lane]) * share[lane])
        }
        Expr::If(all) => {
            let [condition, yes, no] = eval_three(all, scope);
            each_lane(|lane| match condition[lane] {
                0.0 => no[lane],
                condition if condition.is_nan() => condition,
                _ => yes[lane],
            })
        }
        Expr::Diff(all) => eval(&all[scope.difficulty], scope),
        Expr::Choose(all) => {
            let (indices, mut values) = (eval(&all[0], scope), [f64::NAN; LANES]);
            let taken: [_; LANES] = each_lane(|lane| chosen(indices[lane], all.len() - 1));
            for (entry, expr) in
                all[1..].iter().enumerate().filter(|(entry, _)| taken.contains(&Some(*entry)))
            {
                let of_entry = eval(expr, scope);
                values =
                    each_lane(|lane| if taken[lane] == Some(entry) { of_entry[lane] } else { values[lane] });
            }
            values
        }
    }
}

#[inline(always)]
fn eval_three([a, b, c]: &[Expr; 3], scope: &mut BatchScope) -> [Lanes; 3] {
    [eval(a, scope), eval(b, scope), eval(c, scope)]
}

/// For a dear function, whose operands are often the same for a whole batch.
#[inline(always)]
fn without_repeats(a: &Lanes, b: &Lanes, function: impl Fn(f64, f64) -> f64) -> Lanes {
    let (bits, mut values) = (|lane: usize| (a[lane].to_bits(), b[lane].to_bits()), [0.0; LANES]);
    for lane in 0..LANES {
        values[lane] = if lane > 0 && bits(lane) == bits(lane - 1) {
            values[lane - 1]
        } else {
            function(a[lane], b[lane])
        };
    }
    values
}

/// Unlike `array::from_fn`, it is always inlined, and so is compiled for its caller's instruction set.
#[inline(always)]
pub fn each_lane<T: Copy + Default, const N: usize>(value_of: impl Fn(usize) -> T) -> [T; N] {
    let mut values = [T::default(); N];
    for (lane, value) in values.iter_mut().enumerate() {
        *value = value_of(lane);
    }
    values
}
